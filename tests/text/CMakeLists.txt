# Text in photos runs through perceive, catalog, life, indexing and query, and is tested as a whole.
shoebox_tests(text
  SOURCES binding_test.cpp byte_network_test.cpp library_test.cpp reading_test.cpp words_test.cpp
    ../end_to_end/program.cpp ../query/imaginary_library.cpp
  USES indexing query test_print
  LIBRARIES hwy::hwy nlohmann_json::nlohmann_json
  PROPERTIES ENVIRONMENT TZ=UTC)
add_dependencies(text_tests programs)
