shoebox_tests(sight SOURCES calibration_test.cpp edge_test.cpp phrase_test.cpp USES sight)
