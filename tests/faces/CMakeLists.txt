# Optimised, since it makes up many faces.
add_library(shoebox_test_crowd STATIC crowd.cpp)
target_link_libraries(shoebox_test_crowd PUBLIC shoebox_life shoebox_test_support)

shoebox_tests(faces
  SOURCES finding_test.cpp grouping_test.cpp things_test.cpp
  USES life perceive test_crowd test_photos)

add_executable(grouping_benchmark ${PROJECT_SOURCE_DIR}/benchmarks/grouping.cpp)
target_link_libraries(grouping_benchmark PRIVATE shoebox_test_crowd)

pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)
add_executable(photo_costs ${PROJECT_SOURCE_DIR}/benchmarks/photo_costs.cpp)
target_link_libraries(photo_costs PRIVATE shoebox_perceive shoebox_ingest PkgConfig::turbojpeg)
