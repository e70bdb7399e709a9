#include "models/siglip/layers.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "models/arithmetic/buffer.h"

namespace shoebox {
namespace {

/// Multiplying an input by its factor, and dividing its weights by the same, changes no result.
/// These factors share each input's scale evenly between the two sides, which lessens the error of
/// rounding both. Their signs are scrambled, or the rotation would pile up any common offset.
std::vector<float> choose_input_factors(std::span<const float> weights, std::size_t inputs) {
  constexpr float least_square = 1e-8F;
  std::vector<float> factors(inputs, least_square);
  for (std::size_t first = 0; first < weights.size(); first += inputs) {
    for (std::size_t input = 0; input < inputs; ++input) {
      factors[input] += weights[first + input] * weights[first + input];
    }
  }
  std::mt19937 signs(inputs);
  for (float& factor : factors) {
    const float length = std::sqrt(factor);
    factor = signs() % 2 == 0 ? std::sqrt(length) : -std::sqrt(length);
  }
  return factors;
}

}  // namespace

LinearTensors load_linear(const Safetensors& source, const std::string& name, std::size_t inputs,
                          std::size_t outputs) {
  return {source.read(name + ".weight", {outputs, inputs}), source.read(name + ".bias", {outputs})};
}

LinearTensors load_expansion(const Safetensors& source, const std::string& block,
                             const EncoderConfig& config) {
  LinearTensors tensors =
      load_linear(source, block + "mlp.fc1", config.width, config.stored_hidden_width);
  tensors.weights.resize(config.hidden_width * config.width);
  tensors.bias.resize(config.hidden_width);
  return tensors;
}

LinearTensors load_contraction(const Safetensors& source, const std::string& block,
                               const EncoderConfig& config) {
  LinearTensors stored =
      load_linear(source, block + "mlp.fc2", config.stored_hidden_width, config.width);
  std::vector<float> padded(config.width * config.hidden_width);
  for (std::size_t output = 0; output < config.width; ++output) {
    std::ranges::copy(row_of(stored.weights, output, config.stored_hidden_width),
                      row_of(padded, output, config.hidden_width).begin());
  }
  return {std::move(padded), std::move(stored.bias)};
}

void pack_float_linear(const LinearTensors& tensors, PackWriter& writer) {
  writer.add(tensors.weights);
  writer.add(tensors.bias);
}

FloatLinear read_float_linear(PackReader& reader) {
  return {.weights = reader.next<float>(), .bias = reader.next<float>()};
}

void apply_linear(const FloatLinear& linear, std::span<const float> input,
                  std::span<float> output) {
  for (std::size_t row = 0; row < output.size(); ++row) {
    output[row] = dot(input, row_of(linear.weights, row, input.size())) + linear.bias[row];
  }
}

void pack_byte_linear(LinearTensors tensors, const IntegerArithmetic& arithmetic,
                      PackWriter& writer) {
  const std::size_t outputs = tensors.bias.size();
  const std::size_t inputs = tensors.weights.size() / outputs;
  const std::vector<float> factors = choose_input_factors(tensors.weights, inputs);
  std::vector<float> inverses(inputs);
  std::ranges::transform(factors, inverses.begin(), [](float factor) { return 1 / factor; });

  const ByteRange range = arithmetic.weight_range();
  std::vector<std::int8_t> bytes(outputs * inputs);
  std::vector<std::int32_t> zero_sums(outputs);
  std::vector<float> scales(outputs);
  for (std::size_t output = 0; output < outputs; ++output) {
    const auto weights = row_of(tensors.weights, output, inputs);
    const auto rounded = row_of(bytes, output, inputs);
    scale_and_rotate(weights, inverses);
    scales[output] = quantize_signed(weights, range, rounded);
    zero_sums[output] = zero_point * std::accumulate(rounded.begin(), rounded.end(), 0);
  }
  writer.add(factors);
  writer.add(arithmetic.pack(bytes, inputs));
  writer.add(zero_sums);
  writer.add(scales);
  writer.add(tensors.bias);
}

ByteLinear read_byte_linear(PackReader& reader) {
  return {.input_factors = reader.next<float>(),
          .packed_weights = reader.next<std::byte>(),
          .outputs = {.zero_sums = reader.next<std::int32_t>(),
                      .scales = reader.next<float>(),
                      .bias = reader.next<float>()}};
}

void pack_layer_norm(const Safetensors& source, const std::string& name, std::size_t width,
                     PackWriter& writer) {
  writer.add(source.read(name + ".weight", {width}));
  writer.add(source.read(name + ".bias", {width}));
}

LayerNorm read_layer_norm(PackReader& reader, float epsilon) {
  return {.gain = reader.next<float>(), .bias = reader.next<float>(), .epsilon = epsilon};
}

}  // namespace shoebox
