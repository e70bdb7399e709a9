add_library(shoebox_test_support STATIC scratch_folder.cpp)
target_include_directories(shoebox_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(shoebox_test_support PUBLIC shoebox_base)

add_library(no_user_settings OBJECT no_user_settings.cpp)
target_link_libraries(no_user_settings PRIVATE shoebox_base)

# Plays a language model's endpoint.
find_path(HTTPLIB_INCLUDE_DIR httplib.h REQUIRED)
add_library(shoebox_test_endpoint STATIC scripted_endpoint.cpp)
target_compile_options(shoebox_test_endpoint PRIVATE -O0)
target_include_directories(shoebox_test_endpoint SYSTEM PRIVATE ${HTTPLIB_INCLUDE_DIR})
target_link_libraries(shoebox_test_endpoint PUBLIC shoebox_test_support shoebox_models)

add_library(shoebox_test_networks STATIC onnx_graph.cpp tiny_clip.cpp)
target_compile_options(shoebox_test_networks PRIVATE -O0)
target_link_libraries(shoebox_test_networks PUBLIC shoebox_test_support)

# Writes photos and videos. It is apart, since its libraries are slow to load.
pkg_check_modules(photo_libraries REQUIRED IMPORTED_TARGET vips-cpp exiv2)
find_program(FFMPEG_PROGRAM ffmpeg REQUIRED)
add_library(shoebox_test_photos STATIC test_photos.cpp test_videos.cpp tiny_face_models.cpp)
target_compile_options(shoebox_test_photos PRIVATE -O0)
target_compile_definitions(shoebox_test_photos PRIVATE SHOEBOX_FFMPEG="${FFMPEG_PROGRAM}")
target_link_libraries(shoebox_test_photos
  PUBLIC shoebox_test_networks PRIVATE PkgConfig::photo_libraries)

# Makes the people that the browser tests name.
add_executable(face_album face_album.cpp)
target_compile_options(face_album PRIVATE -O0)
target_link_libraries(face_album PRIVATE shoebox_test_photos)

# Prints text, and has a model to read it.
set(ocr_models ${CMAKE_CURRENT_BINARY_DIR}/ocr_models)
add_custom_command(
  OUTPUT ${ocr_models}/ocr/recognizer.onnx
  COMMAND Python::Interpreter -B ${PROJECT_SOURCE_DIR}/tools/sample_ocr_model.py ${ocr_models}/ocr
  DEPENDS ${PROJECT_SOURCE_DIR}/tools/sample_ocr_model.py
  COMMENT "Fetching a model that reads text"
  VERBATIM)
add_library(shoebox_test_print STATIC test_print.cpp ${ocr_models}/ocr/recognizer.onnx)
target_compile_options(shoebox_test_print PRIVATE -O0)
target_compile_definitions(shoebox_test_print PRIVATE SHOEBOX_OCR_MODELS="${ocr_models}")
target_link_libraries(shoebox_test_print PUBLIC shoebox_test_photos PRIVATE PkgConfig::photo_libraries)
