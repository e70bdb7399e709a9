shoebox_component(convolution
  SOURCES
    byte_network.cpp
    byte_weights.cpp
    convolve.cpp
    filters.cpp
    kernels.cpp
    onnx_graph.cpp
    pages.cpp
    protobuf.cpp
    steps.cpp
    translation.cpp
  USES base models
  LIBRARIES hwy::hwy)

# Unlike the rest of models, it needs AVX3_DL, which has the dot products of bytes.
target_compile_definitions(shoebox_convolution PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2)")
