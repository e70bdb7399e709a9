shoebox_tests(cli SOURCES terminal_test.cpp USES cli)
