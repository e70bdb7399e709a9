# What `cmake --install` copies. The folders' names are fixed, because the program and the library
# find their helpers and data by them. See docs/installing.md.
include(CMakePackageConfigHelpers)

set(SHOEBOX_RUNTIME_PREFIX "" CACHE STRING
  "A folder below the prefix, ending in a slash, for the runtime component")

# Lets an installed target find libraries in a folder relative to itself, and then where they were
# when it was linked.
function(shoebox_install_rpath target folder)
  set_target_properties(${target} PROPERTIES
    INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${folder}"
    INSTALL_RPATH_USE_LINK_PATH ON)
endfunction()

add_custom_target(installable)
add_dependencies(installable programs shoebox_shared)

block()
  set(runtime ${SHOEBOX_RUNTIME_PREFIX})
  get_property(plugins GLOBAL PROPERTY SHOEBOX_PLUGINS)
  foreach(plugin IN LISTS plugins)
    shoebox_install_rpath(${plugin} ..)
  endforeach()
  foreach(target IN ITEMS shoebox shoebox-decode shoebox_shared)
    shoebox_install_rpath(${target} ../lib)
  endforeach()

  install(TARGETS shoebox shoebox-decode DESTINATION ${runtime}bin COMPONENT runtime)
  install(TARGETS ${plugins} DESTINATION ${runtime}lib/shoebox COMPONENT runtime)
  install(TARGETS shoebox_shared EXPORT shoebox
    LIBRARY DESTINATION ${runtime}lib COMPONENT runtime NAMELINK_COMPONENT development)
  install(DIRECTORY ${SHOEBOX_DATA_DIR} DESTINATION ${runtime}share COMPONENT runtime)
  install(FILES LICENSE DESTINATION ${runtime}share/doc/shoebox COMPONENT runtime)

  set(version_file ${PROJECT_BINARY_DIR}/shoebox-config-version.cmake)
  write_basic_package_version_file(${version_file} COMPATIBILITY SameMajorVersion)
  install(DIRECTORY include/shoebox DESTINATION include COMPONENT development)
  install(EXPORT shoebox NAMESPACE shoebox:: FILE shoebox-config.cmake
    DESTINATION lib/cmake/shoebox COMPONENT development)
  install(FILES ${version_file} DESTINATION lib/cmake/shoebox COMPONENT development)
endblock()
