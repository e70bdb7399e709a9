# Most of a source's time to compile goes into its headers, so groups of sources are compiled as
# one, which halves a first build. Turn it off while editing, to compile only what changed.
option(SHOEBOX_JOIN_SOURCES "Compile groups of sources as one" ON)

function(shoebox_join_now target)
  get_target_property(folder ${target} SOURCE_DIR)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  list(TRANSFORM sources PREPEND ${folder}/ REGEX "^[^/]")
  set(written "")
  foreach(source IN LISTS sources)
    cmake_path(NORMAL_PATH source)
    cmake_path(IS_PREFIX PROJECT_BINARY_DIR ${source} is_generated)
    if(NOT is_generated)
      list(APPEND written ${source})
    endif()
  endforeach()

  # An edit may change which sources can be joined.
  set(script ${PROJECT_SOURCE_DIR}/tools/joining.py)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script} ${written})
  execute_process(COMMAND ${Python_EXECUTABLE} -B ${script} ${written}
    OUTPUT_VARIABLE groups OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

  string(REPLACE ";" "|" groups "${groups}")
  string(REPLACE "\n" ";" groups "${groups}")
  set(number 0)
  foreach(group IN LISTS groups)
    string(REPLACE "|" ";" members "${group}")
    list(LENGTH members count)
    if(count GREATER 1)
      math(EXPR number "${number} + 1")
      set_source_files_properties(${members} TARGET_DIRECTORY ${target}
        PROPERTIES UNITY_GROUP ${target}_${number})
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ON
    UNITY_BUILD_MODE GROUP
    UNITY_BUILD_RELOCATABLE ON) # So that checkouts share the compiler's cache
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    set_target_properties(${target} PROPERTIES
      UNITY_BUILD_CODE_BEFORE_INCLUDE "#pragma GCC diagnostic ignored \"-Wsubobject-linkage\"")
  endif()
endfunction()

# Takes effect when the whole project has been read, so that sources may still be added.
function(shoebox_join_sources target)
  if(SHOEBOX_JOIN_SOURCES)
    cmake_language(EVAL CODE
      "cmake_language(DEFER DIRECTORY [[${PROJECT_SOURCE_DIR}]] CALL shoebox_join_now ${target})")
  endif()
endfunction()
