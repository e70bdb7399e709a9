#include "catalog/search/quantised.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace shoebox {
namespace {

constexpr float largest_stored = std::numeric_limits<std::int8_t>::max();
constexpr float largest_in_query = std::numeric_limits<std::int16_t>::max();
/// Half of the range of a sum, which leaves room for rounding.
constexpr float largest_sum = 1 << 30;

struct Magnitudes {
  float largest = 0;
  float sum = 0;
};

Magnitudes magnitudes_of(std::span<const float> vector) {
  Magnitudes found;
  for (const float value : vector) {
    found.largest = std::max(found.largest, std::abs(value));
    found.sum += std::abs(value);
  }
  return std::isfinite(found.sum) ? found : Magnitudes{};
}

/// As std::lrint, which the compiler would call for each value. From 2^23 on, floats are whole.
int nearest_whole(float small) {
  constexpr float without_fractions = 3 << 22;
  return static_cast<int>((small + without_fractions) - without_fractions);
}

template <typename Integer>
Quantised<Integer> quantise(std::span<const float> vector, float scale) {
  Quantised<Integer> result{.scale = scale, .values = std::vector<Integer>(vector.size())};
  if (scale > 0) {
    std::ranges::transform(vector, result.values.begin(), [scale](float value) {
      return static_cast<Integer>(nearest_whole(value / scale));
    });
  }
  return result;
}

}  // namespace

Quantised<std::int8_t> quantise_for_storage(std::span<const float> vector) {
  return quantise<std::int8_t>(vector, magnitudes_of(vector).largest / largest_stored);
}

Quantised<std::int16_t> quantise_query(std::span<const float> vector) {
  const auto [largest, sum] = magnitudes_of(vector);
  return quantise<std::int16_t>(
      vector, std::max(largest / largest_in_query, sum * largest_stored / largest_sum));
}

}  // namespace shoebox
