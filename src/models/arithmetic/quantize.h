#pragma once

#include <cstdint>
#include <span>

#include "models/arithmetic/products.h"

// Between floats and bytes. Every row here is a multiple of `block_length` long.
namespace shoebox {

/// Multiplies by `factors`, then rotates with a Hadamard matrix. Rotating two rows keeps their dot
/// product, and spreads a few huge values over the rest, which one scale can then fit into bytes.
void scale_and_rotate(std::span<float> row, std::span<const float> factors);

/// Returns the scale for which `row` is nearly scale × (bytes − zero_point).
float quantize(std::span<const float> row, ByteRange range, std::span<std::uint8_t> bytes);

/// As quantize(), with bytes that are signed and have no zero point.
float quantize_signed(std::span<const float> row, ByteRange range, std::span<std::int8_t> bytes);

/// For each output of a product, what turns its sum back into a float.
struct OutputScales {
  /// The sum that a row of zeros gives.
  std::span<const std::int32_t> zero_sums;
  std::span<const float> scales;
  std::span<const float> bias;
};

/// What becomes of each value, in the same pass.
enum class Finish {
  store,
  add,   ///< To what the row holds.
  gelu,  ///< Its GELU is stored.
};

void dequantize(std::span<const std::int32_t> sums, float row_scale, const OutputScales& outputs,
                std::span<float> row, Finish finish = Finish::store);

}  // namespace shoebox
