# The Python package. The build folder's python/ holds one that can be imported.
find_package(Python 3.12 REQUIRED
  COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS Development.SABIModule)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(nanobind CONFIG REQUIRED)

set(package ${CMAKE_CURRENT_BINARY_DIR}/shoebox)

nanobind_add_module(shoebox_python STABLE_ABI NOMINSIZE PROTECT_STACK NB_SUPPRESS_WARNINGS
  bindings/library.cpp
  bindings/locked_library.cpp
  bindings/module.cpp
  bindings/records.cpp
  bindings/shards.cpp)
target_link_libraries(shoebox_python PRIVATE shoebox::shoebox)
target_compile_definitions(shoebox_python PRIVATE SHOEBOX_VERSION="${PROJECT_VERSION}")
add_dependencies(shoebox_python programs)
add_dependencies(installable shoebox_python)

# Neither the bindings nor nanobind's own library do the work, so each is compiled quickly, as one.
get_target_property(nanobind_library shoebox_python LINK_LIBRARIES)
list(FILTER nanobind_library INCLUDE REGEX "^nanobind")
target_compile_options(shoebox_python PRIVATE -O1)
target_compile_options(${nanobind_library} PRIVATE -O1 -w)
set_target_properties(shoebox_python ${nanobind_library} PROPERTIES
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

set(SHOEBOX_PYTHON_INSTALL_DIR lib/python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}/site-packages
  CACHE STRING "Where the Python package is installed, relative to the prefix")
set(destination ${SHOEBOX_PYTHON_INSTALL_DIR}/shoebox)
file(RELATIVE_PATH to_libraries /${destination} /lib)
set(origin $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
set_target_properties(shoebox_python PROPERTIES
  OUTPUT_NAME _native
  LIBRARY_OUTPUT_DIRECTORY ${package}
  # A wheel has its own copy of the library and its helpers.
  INSTALL_RPATH "${origin}/_runtime/lib;${origin}/${to_libraries}"
  INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS shoebox_python DESTINATION ${destination} COMPONENT python)

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/shoebox
  shoebox/*.py shoebox/*.pyi shoebox/py.typed)
foreach(name IN LISTS files)
  cmake_path(GET name PARENT_PATH folder)
  file(MAKE_DIRECTORY ${package}/${folder})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/shoebox/${name} ${package}/${name} SYMBOLIC)
  install(FILES shoebox/${name} DESTINATION ${destination}/${folder} COMPONENT python)
endforeach()

# Declares the test <name>, which runs pytest on some files of tests/.
function(shoebox_python_tests name interpreter)
  add_test(NAME ${name} COMMAND ${interpreter} -B -m pytest -q ${ARGN}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/tests)
  set_tests_properties(${name} PROPERTIES PROCESSORS 2 ENVIRONMENT
    "PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR};SHOEBOX_FACE_ALBUM=$<TARGET_FILE:face_album>")
endfunction()

if(BUILD_TESTING)
  shoebox_python_tests(python Python::Interpreter
    test_drawing.py test_indexing.py test_reading.py test_types.py)
  shoebox_python_tests(cluster ${PROJECT_SOURCE_DIR}/scripts/ray_python test_cluster.py)
endif()
