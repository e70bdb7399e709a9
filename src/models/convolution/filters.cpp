#include "models/convolution/filters.h"

#include <algorithm>
#include <cmath>

namespace shoebox::convolution {
namespace {

constexpr std::int64_t largest_window = 31;

/// Swaps the last two of three sides.
std::vector<float> with_sides_swapped(std::span<const float> values, std::size_t middle,
                                      std::size_t last) {
  std::vector<float> swapped(values.size());
  for (std::size_t first = 0; first < values.size(); first += middle * last) {
    for (std::size_t column = 0; column < last; ++column) {
      for (std::size_t row = 0; row < middle; ++row) {
        swapped[first + column * middle + row] = values[first + row * last + column];
      }
    }
  }
  return swapped;
}

std::size_t area_of(const FloatTensor& weights) {
  return weights.shape[2] * weights.shape[3];
}

}  // namespace

Window window_of(const Node& node, const Integers& sizes) {
  const Integers strides = node.integers("strides", {1, 1});
  Integers margins = node.integers("pads", {0, 0, 0, 0});
  require(sizes.size() == 2 && strides.size() == 2 && margins.size() == 4);
  require(node.integers("dilations", {1, 1}) == Integers{1, 1});
  const auto is_small = [](std::int64_t count) { return count >= 1 && count <= largest_window; };
  require(std::ranges::all_of(sizes, is_small) && std::ranges::all_of(strides, is_small));
  if (const std::string_view padding = node.text("auto_pad", "NOTSET"); padding != "NOTSET") {
    require(padding == "SAME_UPPER" && strides == Integers{1, 1});
    margins = {(sizes[0] - 1) / 2, (sizes[1] - 1) / 2, sizes[0] / 2, sizes[1] / 2};
  }
  const auto sweep = [&](std::size_t side) {
    // So every window meets the map.
    const auto [least, most] = std::minmax(margins[side], margins[side + 2]);
    require(least >= 0 && most < sizes[side]);
    return Sweep{.size = static_cast<int>(sizes[side]),
                 .stride = static_cast<int>(strides[side]),
                 .before = static_cast<int>(margins[side]),
                 .after = static_cast<int>(margins[side + 2])};
  };
  return {.down = sweep(0), .across = sweep(1)};
}

Convolution convolution_of(const Window& window, const FloatTensor& weights,
                           std::span<const float> bias) {
  const auto rows = with_sides_swapped(weights.values, weights.shape[1], area_of(weights));
  return {.window = window, .weights = round_to_bytes(rows, bias)};
}

Depthwise depthwise_of(const Window& window, const FloatTensor& weights,
                       std::span<const float> bias) {
  require(bias.size() % channel_multiple == 0);
  std::vector<float> by_place = with_sides_swapped(weights.values, bias.size(), area_of(weights));
  // Unused channels decay to subnormal weights, which some processors multiply very slowly.
  std::ranges::replace_if(by_place, [](float weight) { return std::abs(weight) < 1e-15F; }, 0.0F);
  return {.window = window,
          .weights = {by_place.begin(), by_place.end()},
          .bias = {bias.begin(), bias.end()}};
}

Convolution folded_convolution_of(const FloatTensor& weights, std::span<const float> bias) {
  std::vector<float> repeated_bias;
  for (std::size_t place = 0; place < area_of(weights); ++place) {
    repeated_bias.insert(repeated_bias.end(), bias.begin(), bias.end());
  }
  return product_of({.shape = {weights.shape[0], std::ssize(repeated_bias)},
                     .values = with_sides_swapped(weights.values, bias.size(), area_of(weights))},
                    repeated_bias);
}

Convolution product_of(const FloatTensor& weights, std::span<const float> bias) {
  const auto rows = with_sides_swapped(weights.values, weights.shape[0], weights.shape[1]);
  return {.weights = round_to_bytes(rows, bias)};
}

}  // namespace shoebox::convolution
