pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)

shoebox_component(perceive
  SOURCES
    embedder.cpp
    faces/any_size.cpp
    faces/detector.cpp
    faces/face_finder.cpp
    faces/face_model.cpp
    faces/face_search.cpp
    faces/recognizer.cpp
    faces/sampling.cpp
    fixed_phrases.cpp
    sameness.cpp
    text/alphabet.cpp
    text/detection.cpp
    text/gate.cpp
    text/layout.cpp
    text/recognition.cpp
    text/strip.cpp
    text/text_reader.cpp
    thumbnail.cpp
  USES base records models convolution
  LIBRARIES hwy::hwy nlohmann_json::nlohmann_json PkgConfig::turbojpeg PkgConfig::xxhash)

# Its loops are written for the compiler to vectorise.
set_source_files_properties(faces/sampling.cpp PROPERTIES COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON)
