find_package(CURL REQUIRED)
find_package(LibArchive REQUIRED)

shoebox_tests(server
  SOURCES ../end_to_end/program.cpp api_test.cpp changing_model_test.cpp guard_test.cpp
    indexing_test.cpp served.cpp
  USES test_photos test_endpoint operations
  LIBRARIES nlohmann_json::nlohmann_json CURL::libcurl LibArchive::LibArchive
  PROPERTIES PROCESSORS 2)
add_dependencies(server_tests programs)
