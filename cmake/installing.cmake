# What `cmake --install` copies. The folders' names are fixed, because the program and the library
# find their helpers and data by them. See docs/installing.md.
include(CMakePackageConfigHelpers)

# Lets an installed target find libraries in a folder relative to itself, and then where they were
# when it was linked.
function(shoebox_install_rpath target folder)
  set_target_properties(${target} PROPERTIES
    INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${folder}"
    INSTALL_RPATH_USE_LINK_PATH ON)
endfunction()

set(SHOEBOX_MANUAL ${PROJECT_BINARY_DIR}/share/man/man1/shoebox.1)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/man/man1)
add_custom_command(
  OUTPUT ${SHOEBOX_MANUAL}
  COMMAND shoebox --manual > ${SHOEBOX_MANUAL}
  DEPENDS shoebox
  COMMENT "Writing the manual page"
  VERBATIM)

set(SHOEBOX_LICENCES ${PROJECT_BINARY_DIR}/THIRD-PARTY-LICENSES)
add_custom_command(
  OUTPUT ${SHOEBOX_LICENCES}
  COMMAND Python::Interpreter -B ${PROJECT_SOURCE_DIR}/tools/licences.py ${SHOEBOX_LICENCES}
    ${PROJECT_BINARY_DIR}/web/stage
  DEPENDS tools/licences.py tools/words.py web/package-lock.json
  COMMENT "Gathering licences"
  VERBATIM)

# Builds everything that is installed.
add_custom_target(installable ALL DEPENDS ${SHOEBOX_MANUAL} ${SHOEBOX_LICENCES})
add_dependencies(installable programs shoebox_shared)

block()
  get_property(plugins GLOBAL PROPERTY SHOEBOX_PLUGINS)
  foreach(plugin IN LISTS plugins)
    shoebox_install_rpath(${plugin} ..)
  endforeach()
  foreach(target IN ITEMS shoebox shoebox-decode shoebox_shared)
    shoebox_install_rpath(${target} ../lib)
  endforeach()

  install(TARGETS shoebox shoebox-decode DESTINATION bin COMPONENT runtime)
  install(TARGETS ${plugins} DESTINATION lib/shoebox COMPONENT runtime)
  install(TARGETS shoebox_shared EXPORT shoebox
    LIBRARY DESTINATION lib COMPONENT runtime NAMELINK_COMPONENT development)
  install(DIRECTORY ${SHOEBOX_DATA_DIR} DESTINATION share COMPONENT runtime)
  install(FILES LICENSE ${SHOEBOX_LICENCES} DESTINATION share/doc/shoebox COMPONENT runtime)
  install(FILES docs/credits.md DESTINATION share/doc/shoebox/docs COMPONENT runtime)

  install(FILES README.md ARCHITECTURE.md DESTINATION share/doc/shoebox COMPONENT shell)
  install(DIRECTORY docs DESTINATION share/doc/shoebox COMPONENT shell)
  install(FILES ${SHOEBOX_MANUAL} DESTINATION share/man/man1 COMPONENT shell)
  install(FILES packaging/completions/shoebox.bash RENAME shoebox
    DESTINATION share/bash-completion/completions COMPONENT shell)
  install(FILES packaging/completions/shoebox.zsh RENAME _shoebox
    DESTINATION share/zsh/site-functions COMPONENT shell)
  install(FILES packaging/completions/shoebox.fish
    DESTINATION share/fish/vendor_completions.d COMPONENT shell)
  if(LINUX)
    install(CODE "set(unit [[${PROJECT_BINARY_DIR}/shoebox.service]])" COMPONENT shell)
    install(SCRIPT packaging/install_unit.cmake COMPONENT shell)
  endif()

  set(version_file ${PROJECT_BINARY_DIR}/shoebox-config-version.cmake)
  write_basic_package_version_file(${version_file} COMPATIBILITY SameMajorVersion)
  install(DIRECTORY include/shoebox DESTINATION include COMPONENT development)
  install(EXPORT shoebox NAMESPACE shoebox:: FILE shoebox-config.cmake
    DESTINATION lib/cmake/shoebox COMPONENT development)
  install(FILES ${version_file} DESTINATION lib/cmake/shoebox COMPONENT development)
  install(DIRECTORY examples DESTINATION share/doc/shoebox COMPONENT development)
endblock()
