shoebox_tests(sight SOURCES edge_test.cpp phrase_test.cpp USES sight)
