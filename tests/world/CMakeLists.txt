shoebox_tests(world SOURCES holidays_test.cpp names_test.cpp positions_test.cpp USES world)
