pkg_check_modules(decoders REQUIRED IMPORTED_TARGET
  vips-cpp exiv2 libraw_r libavformat libavcodec libavutil libswscale)

add_executable(shoebox-decode
  main.cpp confinement.cpp facts.cpp formats.cpp orientation.cpp views.cpp
  metadata/embedded.cpp metadata/exif.cpp metadata/sidecars.cpp metadata/statement.cpp
  metadata/video_tags.cpp metadata/xmp.cpp
  pixels/picture.cpp pixels/raw.cpp pixels/still.cpp pixels/video.cpp)
target_link_libraries(shoebox-decode
  PRIVATE shoebox_ingest_common PkgConfig::decoders nlohmann_json::nlohmann_json)
# Its loops are written for the compiler to vectorise.
set_source_files_properties(pixels/picture.cpp PROPERTIES COMPILE_OPTIONS -O3)
