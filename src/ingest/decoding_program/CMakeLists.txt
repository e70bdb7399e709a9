pkg_check_modules(decoders REQUIRED IMPORTED_TARGET
  vips-cpp exiv2 libraw_r libavformat libavcodec libavutil libswscale libturbojpeg)
pkg_check_modules(exiv2 REQUIRED IMPORTED_TARGET exiv2)

# Apart from the program, so that it can be fuzzed.
shoebox_component(metadata
  SOURCES metadata/sidecars.cpp metadata/statement.cpp metadata/xmp.cpp
  USES ingest_common
  LIBRARIES PkgConfig::exiv2 nlohmann_json::nlohmann_json)

# Each Highway target is compiled once more, and these would add nothing to the baseline and AVX2.
set_property(SOURCE jpeg/blocks.cpp pixels/row_mixing.cpp PROPERTY COMPILE_DEFINITIONS
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3|HWY_AVX3_DL|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2|HWY_ALL_SVE|HWY_RVV)")
# Unoptimised, Highway's dispatch is not inlined, and gets linked to that of another set of targets.
set_source_files_properties(jpeg/blocks.cpp pixels/row_mixing.cpp PROPERTIES
  COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)

# Apart from the program, so that it can be fuzzed, and tested against libjpeg-turbo.
shoebox_component(shrinking
  SOURCES
    jpeg/blocks.cpp jpeg/codes.cpp jpeg/layout.cpp jpeg/scan.cpp jpeg/shrinking.cpp
    pixels/row_mixing.cpp
  USES base
  LIBRARIES hwy::hwy)

add_executable(shoebox-decode
  main.cpp confinement.cpp facts.cpp formats.cpp orientation.cpp views.cpp
  metadata/embedded.cpp metadata/exif.cpp metadata/video_tags.cpp
  pixels/picture.cpp pixels/raw.cpp pixels/still.cpp pixels/video.cpp)
target_link_libraries(shoebox-decode
  PRIVATE shoebox_metadata shoebox_shrinking PkgConfig::decoders)
