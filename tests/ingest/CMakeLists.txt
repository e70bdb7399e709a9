shoebox_tests(ingest
  SOURCES scan_test.cpp facts_test.cpp pixels_test.cpp items_test.cpp files.cpp
  USES ingest test_photos
  LIBRARIES PkgConfig::xxhash)
