#include "models/arithmetic/rows.h"

#include <algorithm>
#include <array>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/arithmetic/rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// Needs highway.h before it.
#include <hwy/contrib/dot/dot-inl.h>

#include "models/arithmetic/curves-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoebox::HWY_NAMESPACE {
namespace {

void normalize_row(std::span<const float> row, LayerNorm norm, std::span<float> result) {
  const auto count = static_cast<float>(row.size());
  Vector sum = hn::Zero(floats);
  for (std::size_t at = 0; at < row.size(); at += lanes) {
    sum = hn::Add(sum, hn::LoadU(floats, &row[at]));
  }
  const Vector mean = hn::Set(floats, hn::ReduceSum(floats, sum) / count);
  Vector squares = hn::Zero(floats);
  for (std::size_t at = 0; at < row.size(); at += lanes) {
    const Vector centred = hn::Sub(hn::LoadU(floats, &row[at]), mean);
    squares = hn::MulAdd(centred, centred, squares);
  }
  const float variance = hn::ReduceSum(floats, squares) / count;
  const Vector scale = hn::Set(floats, 1 / std::sqrt(variance + norm.epsilon));
  for (std::size_t at = 0; at < row.size(); at += lanes) {
    const Vector standard = hn::Mul(hn::Sub(hn::LoadU(floats, &row[at]), mean), scale);
    const Vector gain = hn::LoadU(floats, &norm.gain[at]);
    hn::StoreU(hn::MulAdd(standard, gain, hn::LoadU(floats, &norm.bias[at])), floats, &result[at]);
  }
}

void add_to_row(std::span<float> row, std::span<const float> addend) {
  for (std::size_t at = 0; at < row.size(); at += lanes) {
    const Vector sum = hn::Add(hn::LoadU(floats, &row[at]), hn::LoadU(floats, &addend[at]));
    hn::StoreU(sum, floats, &row[at]);
  }
}

void gelu_row(std::span<float> row) {
  for (std::size_t at = 0; at < row.size(); at += lanes) {
    hn::StoreU(gelu_of(hn::LoadU(floats, &row[at])), floats, &row[at]);
  }
}

void softmax_row(std::span<float> row, std::size_t count, float scale) {
  constexpr float never_chosen = -1e30F;
  std::ranges::fill(row.subspan(count), never_chosen);
  Vector highest = hn::Set(floats, never_chosen);
  for (std::size_t at = 0; at < row.size(); at += lanes) {
    highest = hn::Max(highest, hn::LoadU(floats, &row[at]));
  }
  highest = hn::MaxOfLanes(floats, highest);
  const Vector to_exponent = hn::Set(floats, scale * log2_e);
  Vector sum = hn::Zero(floats);
  for (std::size_t at = 0; at < row.size(); at += lanes) {
    const Vector below = hn::Sub(hn::LoadU(floats, &row[at]), highest);
    const Vector power = power_of_two(hn::Mul(below, to_exponent));
    sum = hn::Add(sum, power);
    hn::StoreU(power, floats, &row[at]);
  }
  const Vector share = hn::Set(floats, 1 / hn::ReduceSum(floats, sum));
  for (std::size_t at = 0; at < row.size(); at += lanes) {
    hn::StoreU(hn::Mul(hn::LoadU(floats, &row[at]), share), floats, &row[at]);
  }
}

float dot_rows(std::span<const float> first, std::span<const float> second) {
  return hn::Dot::Compute<0>(floats, first.data(), second.data(), first.size());
}

}  // namespace
}  // namespace shoebox::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shoebox {

HWY_EXPORT(normalize_row);
HWY_EXPORT(add_to_row);
HWY_EXPORT(gelu_row);
HWY_EXPORT(softmax_row);
HWY_EXPORT(dot_rows);

void normalize(std::span<const float> row, const LayerNorm& norm, std::span<float> result) {
  HWY_DYNAMIC_DISPATCH(normalize_row)(row, norm, result);
}

void add_to(std::span<float> row, std::span<const float> addend) {
  HWY_DYNAMIC_DISPATCH(add_to_row)(row, addend);
}

void gelu(std::span<float> row) {
  HWY_DYNAMIC_DISPATCH(gelu_row)(row);
}

void softmax(std::span<float> row, std::size_t count, float scale) {
  HWY_DYNAMIC_DISPATCH(softmax_row)(row, count, scale);
}

float dot(std::span<const float> first, std::span<const float> second) {
  return HWY_DYNAMIC_DISPATCH(dot_rows)(first, second);
}

}  // namespace shoebox
#endif
