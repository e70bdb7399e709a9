find_library(SENTENCEPIECE_LIBRARY sentencepiece REQUIRED)
find_library(SENTENCEPIECE_TRAINER sentencepiece_train REQUIRED)

shoebox_tests(perceive
  SOURCES embedder_test.cpp other_models_test.cpp
  USES perceive test_networks
  LIBRARIES nlohmann_json::nlohmann_json ${SENTENCEPIECE_LIBRARY} ${SENTENCEPIECE_TRAINER})

# On a processor with VNNI, this takes the other arithmetic.
add_test(NAME perceive_avx2 COMMAND perceive_tests --gtest_brief=1 --gtest_filter=*MatchTransformers)
set_tests_properties(perceive_avx2 PROPERTIES ENVIRONMENT ONEDNN_MAX_CPU_ISA=AVX2)

# For benchmarks/cosine.py.
add_executable(embed_stream ${PROJECT_SOURCE_DIR}/benchmarks/embed_stream.cpp)
target_link_libraries(embed_stream PRIVATE shoebox_perceive)

add_executable(read_text ${PROJECT_SOURCE_DIR}/benchmarks/read_text.cpp)
target_link_libraries(read_text PRIVATE shoebox_perceive shoebox_ingest hwy::hwy)

# For benchmarks/run.
add_executable(tower_costs ${PROJECT_SOURCE_DIR}/benchmarks/tower_costs.cpp)
target_link_libraries(tower_costs PRIVATE shoebox_models fmt::fmt)
