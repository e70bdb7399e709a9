#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "models/arithmetic/products.h"
#include "models/arithmetic/quantize.h"
#include "models/arithmetic/rows.h"
#include "models/siglip/checkpoint.h"
#include "models/weights/packed_file.h"
#include "models/weights/safetensors.h"

// The kinds of layer that towers are made of. Each is packed once, and read back as views.
namespace shoebox {

/// A linear layer as the checkpoint has it, with a row of weights for each output.
struct LinearTensors {
  std::vector<float> weights;
  std::vector<float> bias;
};

LinearTensors load_linear(const Safetensors& source, const std::string& name, std::size_t inputs,
                          std::size_t outputs);

/// The two layers of the perceptron under `block`, a name that ends in a dot. Zeros pad them to the
/// hidden width, which changes no result.
LinearTensors load_expansion(const Safetensors& source, const std::string& block,
                             const EncoderConfig& config);
LinearTensors load_contraction(const Safetensors& source, const std::string& block,
                               const EncoderConfig& config);

/// A linear layer in floating point, for the few that see a single row.
struct FloatLinear {
  std::span<const float> weights;
  std::span<const float> bias;
};

void pack_float_linear(const LinearTensors& tensors, PackWriter& writer);
FloatLinear read_float_linear(PackReader& reader);
void apply_linear(const FloatLinear& linear, std::span<const float> input, std::span<float> output);

/// A linear layer in bytes. Its input must first go through scale_and_rotate().
struct ByteLinear {
  std::span<const float> input_factors;
  std::span<const std::byte> packed_weights;
  OutputScales outputs;
};

void pack_byte_linear(LinearTensors tensors, const IntegerArithmetic& arithmetic,
                      PackWriter& writer);
ByteLinear read_byte_linear(PackReader& reader);

void pack_layer_norm(const Safetensors& source, const std::string& name, std::size_t width,
                     PackWriter& writer);
LayerNorm read_layer_norm(PackReader& reader, float epsilon);

}  // namespace shoebox
