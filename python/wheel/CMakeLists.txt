# What `pip install .` builds. It uses the checkout's own build, so that nothing is compiled twice,
# and puts the library, the programs, the plugins and the data in the package's _runtime folder.
cmake_minimum_required(VERSION 3.29)
project(shoebox_wheel LANGUAGES NONE)

set(stage ${PROJECT_BINARY_DIR}/stage)
add_custom_target(staged ALL
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${stage}
  COMMAND ${PROJECT_SOURCE_DIR}/../../scripts/stage_wheel ${stage}
  USES_TERMINAL VERBATIM)
install(DIRECTORY ${stage}/shoebox DESTINATION . USE_SOURCE_PERMISSIONS)
