if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/sight/CMakeLists.txt)
  add_subdirectory(sight)
endif()

shoebox_tests(query
  SOURCES imaginary_library.cpp language_test.cpp plan_test.cpp random_plans.cpp run_test.cpp
  USES query)
