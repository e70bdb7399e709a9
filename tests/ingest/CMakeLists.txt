pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)

shoebox_tests(ingest
  SOURCES scan_test.cpp facts_test.cpp pixels_test.cpp jpeg_test.cpp items_test.cpp files.cpp
  USES ingest shrinking test_photos
  LIBRARIES PkgConfig::turbojpeg PkgConfig::xxhash)
