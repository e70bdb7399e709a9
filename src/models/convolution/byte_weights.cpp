#include <algorithm>
#include <cmath>

#include "models/convolution/layers.h"

namespace shoebox::convolution {
namespace {

constexpr float peak_of_weights = 127;
/// Of 0, 1/4, 1/2, 3/4 and 1, this keeps both networks of PP-OCRv6 nearest to their floats.
constexpr float balanced_share = 0.25F;
constexpr float tiny = 1e-12F;

/// An input with small weights tends to have large values, which would take the whole range of a
/// byte from the inputs that matter more. Part of that difference is moved into the weights.
Buffer<float> balancing_factors(std::span<const float> weights, std::size_t inputs) {
  Buffer<float> factors(padded_channels(inputs));
  for (std::size_t first = 0; first < weights.size(); first += inputs) {
    for (std::size_t input = 0; input < inputs; ++input) {
      factors[input] += weights[first + input] * weights[first + input];
    }
  }
  for (float& factor : std::span(factors).first(inputs)) {
    factor = std::pow(std::sqrt(factor) + tiny, balanced_share);
  }
  return factors;
}

}  // namespace

ByteWeights round_to_bytes(std::span<const float> weights, std::span<const float> bias) {
  constexpr std::size_t group = ByteWeights::group;
  const std::size_t inputs = weights.size() / bias.size();
  const std::size_t width = padded_channels(bias.size());
  ByteWeights rounded{.inputs = static_cast<int>(inputs),
                      .outputs = static_cast<int>(bias.size()),
                      .factors = balancing_factors(weights, inputs),
                      .scales = Buffer<float>(width),
                      .totals = Buffer<float>(width),
                      .bias = Buffer<float>(bias.begin(), bias.end())};
  const std::size_t depth = rounded.groups() * group;
  rounded.bias.resize(width);
  rounded.bytes.resize(width * depth);

  std::vector<float> row(inputs);
  for (std::size_t output = 0; output < bias.size(); ++output) {
    float peak = tiny;
    for (std::size_t input = 0; input < inputs; ++input) {
      row[input] = weights[output * inputs + input] / rounded.factors[input];
      peak = std::max(peak, std::abs(row[input]));
    }
    const float scale = peak / peak_of_weights;
    const std::size_t lane = output % channel_multiple;
    std::int8_t* const first = &rounded.bytes[(output - lane) * depth + lane * group];
    int total = 0;
    for (std::size_t input = 0; input < inputs; ++input) {
      const auto byte = static_cast<int>(row[input] / scale + std::copysign(0.5F, row[input]));
      first[input / group * group * channel_multiple + input % group] =
          static_cast<std::int8_t>(byte);
      total += byte;
    }
    rounded.scales[output] = scale;
    rounded.totals[output] = scale * static_cast<float>(total);
  }
  return rounded;
}

}  // namespace shoebox::convolution
