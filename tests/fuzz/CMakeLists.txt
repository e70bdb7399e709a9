pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)

add_library(fuzzed_parsers STATIC jpeg.cpp parsers.cpp)
target_link_libraries(fuzzed_parsers PUBLIC imaginary_library shoebox_metadata shoebox_query)
target_link_libraries(fuzzed_parsers PRIVATE shoebox_shrinking PkgConfig::turbojpeg)
shoebox_tests(fuzz_seeds SOURCES seeds_test.cpp LIBRARIES fuzzed_parsers)

add_library(fuzzer_entry OBJECT fuzzer.cpp)
target_link_libraries(fuzzer_entry PUBLIC fuzzed_parsers)
if(SHOEBOX_FUZZING)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzzer_entry -fsanitize=fuzzer)
endif()
