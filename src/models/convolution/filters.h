#pragma once

#include <span>

#include "models/convolution/layers.h"
#include "models/convolution/onnx_graph.h"

// From the windows and weights of ONNX's nodes to those of layers. Each throws Unfamiliar for what
// no layer can do.
namespace shoebox::convolution {

inline void require(bool is_familiar) {
  if (!is_familiar) {
    throw Unfamiliar();
  }
}

/// Of a convolution or a pooling.
Window window_of(const Node& node, const Integers& sizes);

/// `weights` are those of Conv: by output, input, row and column.
Convolution convolution_of(const Window& window, const FloatTensor& weights,
                           std::span<const float> bias);
Depthwise depthwise_of(const Window& window, const FloatTensor& weights,
                       std::span<const float> bias);

/// For a ConvTranspose whose squares do not overlap: gives each square as one pixel, for Unfold.
/// `weights` go by input, output, row and column.
Convolution folded_convolution_of(const FloatTensor& weights, std::span<const float> bias);

/// For a MatMul, whose `weights` go by input and output.
Convolution product_of(const FloatTensor& weights, std::span<const float> bias);

}  // namespace shoebox::convolution
