#include "models/arithmetic/choice.h"

#include <algorithm>
#include <numeric>
#include <random>

#include "models/arithmetic/buffer.h"
#include "models/arithmetic/narrow.h"
#include "models/arithmetic/quantize.h"
#include "models/plugins/onednn_plugin.h"
#include "models/plugins/plugin.h"

namespace shoebox {
namespace {

/// Rows take turns over the columns, so that checking stays quick and misses no row or column.
constexpr std::size_t columns_per_check = 31;

/// Any stretch of this serves as a row.
std::vector<float> noise(std::size_t length) {
  std::minstd_rand generator(length);
  std::uniform_real_distribution<float> uniform(-1, 1);
  std::vector<float> values(length);
  std::ranges::generate(values, [&] { return uniform(generator); });
  return values;
}

bool agrees_with_plain_sums(const IntegerArithmetic& arithmetic, IntegerProduct& product,
                            const ProductShape& shape) {
  const auto [rows, inputs, outputs] = shape;
  const std::vector<float> values = noise(std::max(rows, outputs) + inputs);
  Buffer<std::uint8_t> left(rows * inputs);
  for (std::size_t row = 0; row < rows; ++row) {
    quantize({&values[row], inputs}, arithmetic.activation_range(), row_of(left, row, inputs));
  }
  std::vector<std::int8_t> weights(outputs * inputs);
  for (std::size_t column = 0; column < outputs; ++column) {
    quantize_signed({&values[column], inputs}, arithmetic.weight_range(),
                    row_of(weights, column, inputs));
  }
  const std::vector<std::byte> packed = arithmetic.pack(weights, inputs);
  const Buffer<std::byte> aligned(packed.begin(), packed.end());
  Buffer<std::int32_t> sums(rows * outputs);
  product.run(left.data(), aligned.data(), sums.data());

  const std::size_t step = std::min(rows, columns_per_check);
  for (std::size_t row = 0; row < rows; ++row) {
    const auto bytes = row_of(left, row, inputs);
    for (std::size_t column = row % step; column < outputs; column += step) {
      if (sums[row * outputs + column] !=
          std::inner_product(bytes.begin(), bytes.end(), &weights[column * inputs], 0)) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace

std::vector<const IntegerArithmetic*> arithmetic_candidates() {
  const auto& one_dnn = plugin<OneDnnPlugin>();
  if (one_dnn.has_byte_dot_products()) {
    return {&one_dnn.integer_arithmetic(), &narrow_arithmetic()};
  }
  return {&narrow_arithmetic()};
}

bool is_fast_and_exact(const IntegerArithmetic& arithmetic, const ProductShape& shape) {
  try {
    const auto product = arithmetic.product(shape);
    return product->kernel().find("ref") == std::string::npos &&
           agrees_with_plain_sums(arithmetic, *product, shape);
  } catch (const std::exception&) {
    return false;
  }
}

}  // namespace shoebox
