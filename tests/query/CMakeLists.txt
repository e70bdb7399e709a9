add_subdirectory(sight)

add_library(imaginary_library STATIC imaginary_library.cpp random_plans.cpp)
target_compile_options(imaginary_library PRIVATE -O0)
target_precompile_headers(imaginary_library REUSE_FROM test_headers)
target_link_libraries(imaginary_library PUBLIC shoebox_query shoebox_test_support GTest::gmock)

shoebox_tests(query
  SOURCES
    indexes_test.cpp
    language_test.cpp
    plan_test.cpp
    profile_test.cpp
    run_test.cpp
    slow_evaluator.cpp
  USES query
  LIBRARIES imaginary_library)
