shoebox_tests(life SOURCES events_test.cpp USES life test_library)
