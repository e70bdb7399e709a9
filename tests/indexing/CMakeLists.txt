shoebox_tests(indexing
  SOURCES indexed_folder.cpp changes_test.cpp crew_test.cpp faces_test.cpp faults_test.cpp
    folders_test.cpp format_test.cpp frames_test.cpp scale_test.cpp stacks_test.cpp watch_test.cpp
  USES indexing test_library test_photos
  PROPERTIES ENVIRONMENT TZ=UTC)

# For benchmarks/scaling.py.
add_executable(stand_in_index ${PROJECT_SOURCE_DIR}/benchmarks/stand_in_index.cpp)
target_link_libraries(stand_in_index PRIVATE shoebox_indexing)
add_dependencies(stand_in_index programs)

set(made_up_sources calendar.cpp make_library.cpp photographer.cpp seed.cpp)
list(TRANSFORM made_up_sources PREPEND ${PROJECT_SOURCE_DIR}/benchmarks/made_up/)
add_executable(make_library ${made_up_sources})
target_link_libraries(make_library PRIVATE shoebox_indexing)
target_precompile_headers(make_library REUSE_FROM common_headers)
set_target_properties(make_library PROPERTIES UNITY_BUILD ON)
add_dependencies(make_library programs)
