#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace shoebox {

/// A matrix of rows × inputs, times one of inputs × outputs.
struct ProductShape {
  std::size_t rows = 0;
  std::size_t inputs = 0;
  std::size_t outputs = 0;
};

/// A matrix product of one shape. It runs on the calling thread, for one caller at a time.
template <typename Left, typename Right, typename Result>
class Product {
 public:
  virtual ~Product() = default;
  /// Names the code that runs. oneDNN's slow reference kernels have "ref" in their names.
  [[nodiscard]] virtual std::string kernel() const = 0;
  virtual void run(const Left* left, const Right* right, Result* result) = 0;
};

using FloatProduct = Product<float, float, float>;
/// Unsigned bytes times packed weights, exactly.
using IntegerProduct = Product<std::uint8_t, std::byte, std::int32_t>;

/// Where the matrices of a FloatProduct lie. A stride is the floats from one row to the next.
struct FloatLayout {
  ProductShape shape;
  std::size_t left_stride = 0;
  std::size_t right_stride = 0;
  /// The right matrix is stored with a row for each output.
  bool right_is_transposed = false;
  std::size_t result_stride = 0;
};

/// The inputs and outputs of an IntegerProduct come in multiples of this.
inline constexpr std::size_t block_length = 64;
/// The unsigned byte that stands for zero.
inline constexpr int zero_point = 128;
inline constexpr float full_byte_peak = 127;
/// Two products of a byte and a weight this small can be added in 16 bits.
inline constexpr float half_byte_peak = 63;

/// How large the values of a row may be, before they are rounded to bytes.
struct ByteRange {
  float peak = full_byte_peak;
  /// Bounds the Euclidean length of each half of a block: its values at 0, 1, 4, 5, 8, 9 and so
  /// on, and those at 2, 3, 6, 7 and so on.
  float half_block_norm = std::numeric_limits<float>::infinity();
};

/// A way to multiply matrices of bytes that keep to its ranges. Thread-safe.
class IntegerArithmetic {
 public:
  virtual ~IntegerArithmetic() = default;

  [[nodiscard]] virtual ByteRange weight_range() const = 0;
  [[nodiscard]] virtual ByteRange activation_range() const = 0;
  /// Packed weights can be used again for as long as this text stays the same.
  [[nodiscard]] virtual std::string layout(std::size_t inputs, std::size_t outputs) const = 0;
  /// `weights` has a row of `inputs` values for each output.
  [[nodiscard]] virtual std::vector<std::byte> pack(std::span<const std::int8_t> weights,
                                                    std::size_t inputs) const = 0;
  [[nodiscard]] virtual std::unique_ptr<IntegerProduct> product(
      const ProductShape& shape) const = 0;
};

}  // namespace shoebox
