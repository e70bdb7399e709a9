shoebox_tests(shards
  SOURCES shards_test.cpp
  USES indexing test_print
  PROPERTIES ENVIRONMENT TZ=UTC)
