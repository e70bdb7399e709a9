find_path(HTTPLIB_INCLUDE_DIR httplib.h REQUIRED)

shoebox_tests(models
  SOURCES arithmetic_test.cpp hub_test.cpp weights_test.cpp
  USES models
  LIBRARIES hwy::hwy)
target_include_directories(models_tests SYSTEM PRIVATE ${HTTPLIB_INCLUDE_DIR})
