#pragma once

#include <vector>

#include "models/arithmetic/products.h"

namespace shoebox {

/// What this processor can run, fastest first.
std::vector<const IntegerArithmetic*> arithmetic_candidates();

/// Whether the product exists, is not a reference kernel, and agrees with plain multiplication on
/// values that fill the arithmetic's ranges.
bool is_fast_and_exact(const IntegerArithmetic& arithmetic, const ProductShape& shape);

}  // namespace shoebox
