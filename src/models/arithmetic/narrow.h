#pragma once

#include "models/arithmetic/products.h"

namespace shoebox {

/// Byte products for processors without VNNI, at about twice the rate of oneDNN's there.
///
/// Such a processor multiplies pairs of bytes into 16 bits, and needs a second multiplication to
/// widen each result to 32. This arithmetic adds up a whole block in 16 bits and widens once.
/// The sums are still exact: its ranges bound the lengths of both vectors that meet in a 16-bit
/// lane, and so, by the Cauchy-Schwarz inequality, their dot product.
const IntegerArithmetic& narrow_arithmetic();

}  // namespace shoebox
