# Fills libraries with made-up items, without any photo on disk.
add_library(shoebox_test_library STATIC made_up_library.cpp)
target_compile_options(shoebox_test_library PRIVATE -O0)
target_link_libraries(shoebox_test_library PUBLIC shoebox_catalog shoebox_test_support)

shoebox_tests(catalog SOURCES catalog_test.cpp USES catalog world test_library)
