# libshoebox, for other programs and for Python. It is linked from the objects that the program
# uses, and exports only what include/shoebox declares.

# The names of the types and functions that the public headers declare at the left margin.
function(shoebox_public_names result)
  file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/shoebox/*.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  set(names "")
  foreach(header IN LISTS headers)
    file(READ ${header} text)
    # Semicolons and brackets would upset CMake's lists.
    string(REGEX REPLACE "[][;]" " " text "${text}")
    string(REGEX MATCHALL "\n(class|struct) [A-Za-z0-9]+ (final )?[{:]" types "${text}")
    list(TRANSFORM types REPLACE "^\n[a-z]+ ([A-Za-z0-9]+) .*" "\\1")
    string(REGEX MATCHALL "\n(  nodiscard   )?[A-Za-z][^\n(=]*\\(" functions "${text}")
    list(TRANSFORM functions REPLACE "^.*[^a-z0-9_]([a-z0-9_]+)\\($" "\\1")
    list(FILTER functions INCLUDE REGEX "^[a-z0-9_]+$")
    list(APPEND names ${types} ${functions})
  endforeach()
  list(REMOVE_DUPLICATES names)
  set(${result} ${names} PARENT_SCOPE)
endfunction()

function(shoebox_export_public_names target)
  shoebox_public_names(names)
  # Mangled, since Apple's linker takes no other form: members, const members and type information.
  set(patterns "")
  foreach(name IN LISTS names)
    string(LENGTH ${name} length)
    foreach(kind IN ITEMS N NK T?N)
      list(APPEND patterns _Z${kind}7shoebox${length}${name}*)
    endforeach()
  endforeach()

  set(list_file ${PROJECT_BINARY_DIR}/exported_symbols.txt)
  if(APPLE)
    list(JOIN patterns "\n_" lines)
    file(CONFIGURE OUTPUT ${list_file} CONTENT "_${lines}\n")
    target_link_options(${target} PRIVATE LINKER:-exported_symbols_list,${list_file},-dead_strip)
  else()
    list(JOIN patterns ";\n" lines)
    file(CONFIGURE OUTPUT ${list_file} CONTENT "{ global:\n${lines};\nlocal: *; };\n")
    target_link_options(${target} PRIVATE LINKER:--version-script=${list_file},--gc-sections)
  endif()
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${list_file})
endfunction()

add_library(shoebox_shared SHARED
  $<TARGET_OBJECTS:shoebox_operations> $<TARGET_OBJECTS:shoebox_indexing>)
add_library(shoebox::shoebox ALIAS shoebox_shared)
target_link_libraries(shoebox_shared PRIVATE shoebox_operations)
target_include_directories(shoebox_shared INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_compile_features(shoebox_shared INTERFACE cxx_std_20)
set_target_properties(shoebox_shared PROPERTIES
  OUTPUT_NAME shoebox
  EXPORT_NAME shoebox
  SOVERSION ${PROJECT_VERSION_MAJOR}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
shoebox_export_public_names(shoebox_shared)
