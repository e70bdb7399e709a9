#pragma once

#include <memory>
#include <string_view>

#include "models/arithmetic/products.h"

namespace shoebox {

class OneDnnPlugin {
 public:
  static constexpr std::string_view file = "onednn";
  virtual ~OneDnnPlugin() = default;

  /// Whether oneDNN may use VNNI or AMX. Without them, its sums of full-range bytes saturate.
  [[nodiscard]] virtual bool has_byte_dot_products() const = 0;
  /// Weights span ±127 with VNNI or AMX, else ±63.
  [[nodiscard]] virtual const IntegerArithmetic& integer_arithmetic() const = 0;
  [[nodiscard]] virtual std::unique_ptr<FloatProduct> float_product(
      const FloatLayout& layout) const = 0;
};

}  // namespace shoebox
