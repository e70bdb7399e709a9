#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace shoebox {

/// A vector as whole numbers: each original value is near `scale` times its number.
template <typename Integer>
struct Quantised {
  float scale = 0;
  std::vector<Integer> values;
};

/// How a picture's vector is stored. One that is all zero or not finite has scale zero.
Quantised<std::int8_t> quantise_for_storage(std::span<const float> vector);

/// As fine as it can be, given that no product with a stored vector may overflow.
Quantised<std::int16_t> quantise_query(std::span<const float> vector);

/// Writes the dot product of `query` with each of `vectors`, with the processor's widest SIMD.
void dot_products(std::span<const std::int16_t> query, std::span<const std::int8_t* const> vectors,
                  std::span<std::int32_t> products);

}  // namespace shoebox
