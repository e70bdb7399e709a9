shoebox_tests(collections
  SOURCES small_library.cpp albums_test.cpp browsing_test.cpp describer_test.cpp hidden_test.cpp
  USES operations test_photos
  LIBRARIES nlohmann_json::nlohmann_json
  PROPERTIES ENVIRONMENT TZ=UTC)
add_dependencies(collections_tests programs)

