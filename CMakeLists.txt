cmake_minimum_required(VERSION 3.29)
project(shoebox VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
add_compile_options(-pthread -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(APPLE)
  add_link_options(LINKER:-dead_strip_dylibs)
  # POSIX's names for a file's times; and conda-forge's libc++ is newer than the system's.
  add_compile_definitions(st_mtim=st_mtimespec st_ctim=st_ctimespec _LIBCPP_DISABLE_AVAILABILITY)
  # Only GCC's warnings are kept at none.
  set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
else()
  add_link_options(LINKER:--as-needed)
endif()

# The same objects go into the program and the shared library.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_COMPILE_OPTIONS_PIE ${CMAKE_CXX_COMPILE_OPTIONS_PIC}) # One precompiled header for all
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)

# The build folder has the layout of an installation, so programs find their data the same way.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(SHOEBOX_DATA_DIR ${PROJECT_BINARY_DIR}/share/shoebox)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Python REQUIRED COMPONENTS Interpreter)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(roaring REQUIRED)
find_package(hwy REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc data)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

include(cmake/precompiled_headers.cmake)
include(cmake/joining.cmake)
include(cmake/components.cmake)

# What a user needs to run Shoebox, without the tests.
add_custom_target(programs ALL)

add_subdirectory(web)

# In order: a component may use only those before it.
set(components base records world models ingest perceive catalog life indexing query answer agent bench operations server mcp cli)
foreach(component IN LISTS components)
  add_subdirectory(src/${component})
endforeach()

include(cmake/shared_library.cmake)
include(cmake/installing.cmake)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()

option(SHOEBOX_PYTHON "Build the Python package" ON)
if(SHOEBOX_PYTHON)
  add_subdirectory(python)
endif()
