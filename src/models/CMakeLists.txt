find_package(CURL REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_library(ONEDNN_LIBRARY dnnl REQUIRED)
find_path(ONEDNN_INCLUDE_DIR dnnl.hpp REQUIRED)
find_library(ONNX_RUNTIME_LIBRARY onnxruntime REQUIRED)
find_path(ONNX_RUNTIME_INCLUDE_DIR onnxruntime_cxx_api.h PATH_SUFFIXES onnxruntime/core/session REQUIRED)

shoebox_component(models
  SOURCES
    arithmetic/attention.cpp
    arithmetic/choice.cpp
    arithmetic/narrow.cpp
    arithmetic/quantize.cpp
    arithmetic/rows.cpp
    embedding/config_file.cpp
    embedding/dual_encoder.cpp
    embedding/model_files.cpp
    embedding/picture_recipe.cpp
    endpoint/endpoint.cpp
    endpoint/http.cpp
    endpoint/wire.cpp
    hub/checksum.cpp
    hub/download.cpp
    hub/hub.cpp
    hub/model_folder.cpp
    hub/optional_models.cpp
    onnx/network.cpp
    onnx/pair_encoder.cpp
    onnx/pair_folder.cpp
    plugins/plugin.cpp
    siglip/checkpoint.cpp
    siglip/encoder.cpp
    siglip/image_tower.cpp
    siglip/layers.cpp
    siglip/packed_tower.cpp
    siglip/siglip_encoder.cpp
    siglip/text_tower.cpp
    siglip/tokenizer.cpp
    siglip/vocabulary.cpp
    tokens/character_map.cpp
    tokens/cleaning.cpp
    tokens/phrase_tokenizer.cpp
    tokens/unigram.cpp
    weights/packed_file.cpp
    weights/safetensors.cpp
  USES base
  LIBRARIES hwy::hwy nlohmann_json::nlohmann_json ICU::uc OpenSSL::Crypto PkgConfig::xxhash
    ${CMAKE_DL_LIBS})

set_source_files_properties(endpoint/wire.cpp PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)

# Each Highway target is compiled once more, and these would add nothing to SSE4, AVX2 and AVX3.
target_compile_definitions(shoebox_models PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2)")

add_subdirectory(convolution)

# Builds plugins/<name>_plugin.cpp against the given libraries. See plugins/plugin.h.
function(shoebox_plugin name)
  add_library(shoebox_${name}_plugin MODULE plugins/${name}_plugin.cpp)
  target_include_directories(shoebox_${name}_plugin
    PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(shoebox_${name}_plugin PRIVATE ${ARGN})
  set_target_properties(shoebox_${name}_plugin PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/shoebox)
  add_dependencies(shoebox_models shoebox_${name}_plugin)
  set_property(GLOBAL APPEND PROPERTY SHOEBOX_PLUGINS shoebox_${name}_plugin)
endfunction()

shoebox_plugin(curl CURL::libcurl)
target_sources(shoebox_curl_plugin PRIVATE plugins/curl_call.cpp)
shoebox_plugin(onednn ${ONEDNN_LIBRARY} OpenMP::OpenMP_CXX fmt::fmt)
target_include_directories(shoebox_onednn_plugin SYSTEM PRIVATE ${ONEDNN_INCLUDE_DIR})
shoebox_plugin(tokenizers nlohmann_json::nlohmann_json ICU::i18n ICU::uc fmt::fmt)
target_sources(shoebox_tokenizers_plugin PRIVATE
  tokens/character_map.cpp tokens/json/normalizers.cpp tokens/json/pattern.cpp
  tokens/json/piece_models.cpp tokens/json/splitters.cpp tokens/unigram.cpp)
target_compile_options(shoebox_tokenizers_plugin PRIVATE -O1)
set_target_properties(shoebox_tokenizers_plugin PROPERTIES UNITY_BUILD ON)
shoebox_plugin(onnx ${ONNX_RUNTIME_LIBRARY})
target_sources(shoebox_onnx_plugin PRIVATE plugins/onnx_tower.cpp)
set_target_properties(shoebox_onnx_plugin PROPERTIES UNITY_BUILD ON)
target_include_directories(shoebox_onnx_plugin SYSTEM PRIVATE ${ONNX_RUNTIME_INCLUDE_DIR})
