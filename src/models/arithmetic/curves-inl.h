// Functions of whole vectors. As Highway wants it, this is included once for each target.
#if defined(SHOEBOX_CURVES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SHOEBOX_CURVES_INL_H
#undef SHOEBOX_CURVES_INL_H
#else
#define SHOEBOX_CURVES_INL_H
#endif

#include <numbers>

#include <hwy/highway.h>

#include "models/arithmetic/rows.h"

HWY_BEFORE_NAMESPACE();
namespace shoebox::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, row_multiple>;
using Vector = hn::Vec<Floats>;
inline constexpr Floats floats;
inline constexpr std::size_t lanes = hn::MaxLanes(floats);
inline constexpr float log2_e = std::numbers::log2e_v<float>;

/// 2^exponent to four digits, which is finer than the bytes that results are rounded to.
/// Exponents stop at ±60, so that later steps never meet a slow subnormal number.
HWY_INLINE Vector power_of_two(Vector exponent) {
  constexpr float limit = 60;
  constexpr int mantissa_bits = 23;
  // Adding this rounds to a whole number, and leaves it in the lowest bits.
  const Vector rounder = hn::Set(floats, 0x1.8p23F);
  const hn::RebindToSigned<Floats> integers;

  const Vector clamped = hn::Clamp(exponent, hn::Set(floats, -limit), hn::Set(floats, limit));
  const Vector whole = hn::Add(clamped, rounder);
  const Vector rest = hn::Sub(clamped, hn::Sub(whole, rounder));
  // The cubic with the least relative error for 2^x between -1/2 and 1/2.
  Vector power = hn::MulAdd(hn::Set(floats, 0.05517167F), rest, hn::Set(floats, 0.24261113F));
  power = hn::MulAdd(power, rest, hn::Set(floats, 0.69326097F));
  power = hn::MulAdd(power, rest, hn::Set(floats, 0.99992806F));
  const auto shift = hn::ShiftLeft<mantissa_bits>(hn::BitCast(integers, whole));
  return hn::BitCast(floats, hn::Add(hn::BitCast(integers, power), shift));
}

/// x (1 + tanh u) / 2 is x / (1 + e^(-2u)), where u = sqrt(2 / pi) (x + 0.044715 x^3).
HWY_INLINE Vector gelu_of(Vector value) {
  constexpr float slope =
      -2 * log2_e * std::numbers::sqrt2_v<float> * std::numbers::inv_sqrtpi_v<float>;
  const Vector linear = hn::Set(floats, slope);
  const Vector cubic = hn::Set(floats, slope * 0.044715F);
  const Vector exponent = hn::Mul(value, hn::MulAdd(hn::Mul(value, value), cubic, linear));
  return hn::Div(value, hn::Add(hn::Set(floats, 1), power_of_two(exponent)));
}

}  // namespace shoebox::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
