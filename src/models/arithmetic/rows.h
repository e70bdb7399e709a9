#pragma once

#include <cstddef>
#include <span>

// Vectorised steps between matrix products. Every row here is a multiple of `row_multiple` long.
namespace shoebox {

inline constexpr std::size_t row_multiple = 16;

constexpr std::size_t padded_length(std::size_t length) {
  return (length + row_multiple - 1) / row_multiple * row_multiple;
}

struct LayerNorm {
  std::span<const float> gain;
  std::span<const float> bias;
  float epsilon = 0;
};

/// `row` and `result` may be the same.
void normalize(std::span<const float> row, const LayerNorm& norm, std::span<float> result);

void add_to(std::span<float> row, std::span<const float> addend);

/// GELU in its tanh form.
void gelu(std::span<float> row);

/// The softmax of `scale` times the first `count` values. The rest of the row is overwritten.
void softmax(std::span<float> row, std::size_t count, float scale);

/// Of any length.
float dot(std::span<const float> first, std::span<const float> second);

}  // namespace shoebox
