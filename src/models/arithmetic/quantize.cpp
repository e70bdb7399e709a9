#include "models/arithmetic/quantize.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/arithmetic/quantize.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "models/arithmetic/curves-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoebox::HWY_NAMESPACE {
namespace {

/// Rotations mix only values this far apart, or neighbours, so every target gets the same result.
constexpr std::size_t widest_vector = row_multiple;

/// A Hadamard transform of every four neighbours. It doubles lengths.
HWY_INLINE Vector mix_neighbours(Vector values) {
  const Vector pairs =
      hn::MulAdd(values, hn::Dup128VecFromValues(floats, 1, -1, 1, -1), hn::Shuffle2301(values));
  return hn::MulAdd(pairs, hn::Dup128VecFromValues(floats, 1, 1, -1, -1), hn::Shuffle1032(pairs));
}

/// A Hadamard transform of every four values that lie `step` apart. It doubles lengths.
HWY_INLINE void mix_quarters(float* values, std::size_t step) {
  for (float* at = values; at < values + step; at += lanes) {
    const Vector first = hn::LoadU(floats, at);
    const Vector second = hn::LoadU(floats, at + step);
    const Vector third = hn::LoadU(floats, at + 2 * step);
    const Vector fourth = hn::LoadU(floats, at + 3 * step);
    const Vector front_sum = hn::Add(first, second);
    const Vector front_difference = hn::Sub(first, second);
    const Vector back_sum = hn::Add(third, fourth);
    const Vector back_difference = hn::Sub(third, fourth);
    hn::StoreU(hn::Add(front_sum, back_sum), floats, at);
    hn::StoreU(hn::Add(front_difference, back_difference), floats, at + step);
    hn::StoreU(hn::Sub(front_sum, back_sum), floats, at + 2 * step);
    hn::StoreU(hn::Sub(front_difference, back_difference), floats, at + 3 * step);
  }
}

void scale_and_rotate_row(std::span<float> row, std::span<const float> factors) {
  float growth = 2;
  for (std::size_t part = row.size(); part % (4 * widest_vector) == 0; part /= 4) {
    growth *= 2;
  }
  const Vector shrink = hn::Set(floats, 1 / growth);
  for (std::size_t at = 0; at < row.size(); at += lanes) {
    const Vector scaled = hn::Mul(hn::LoadU(floats, &row[at]), hn::LoadU(floats, &factors[at]));
    hn::StoreU(mix_neighbours(hn::Mul(scaled, shrink)), floats, &row[at]);
  }
  for (std::size_t part = row.size(); part % (4 * widest_vector) == 0; part /= 4) {
    for (std::size_t first = 0; first < row.size(); first += part) {
      mix_quarters(&row[first], part / 4);
    }
  }
}

/// Given sums of squares by lane, puts the total of each half of a block in some lane.
HWY_INLINE hn::Vec<hn::Full128<float>> half_block_totals(Vector squares) {
  const hn::Full128<float> four;
  HWY_ALIGN float by_lane[lanes];
  hn::Store(squares, floats, by_lane);
  auto totals = hn::Load(four, by_lane);
  HWY_UNROLL(4)
  for (std::size_t at = 4; at < lanes; at += 4) {
    totals = hn::Add(totals, hn::Load(four, by_lane + at));
  }
  return hn::Add(totals, hn::Shuffle2301(totals));
}

float peak_of(std::span<const float> row) {
  Vector peak = hn::Zero(floats);
  for (std::size_t first = 0; first < row.size(); first += block_length) {
    Vector block_peak = hn::Zero(floats);
    HWY_UNROLL(8)
    for (std::size_t at = 0; at < block_length; at += lanes) {
      block_peak = hn::Max(block_peak, hn::Abs(hn::LoadU(floats, &row[first + at])));
    }
    peak = hn::Max(peak, block_peak);
  }
  return hn::ReduceMax(floats, peak);
}

float longest_half_block(std::span<const float> row) {
  const hn::Full128<float> four;
  auto longest = hn::Zero(four);
  for (std::size_t first = 0; first < row.size(); first += block_length) {
    Vector squares = hn::Zero(floats);
    HWY_UNROLL(8)
    for (std::size_t at = 0; at < block_length; at += lanes) {
      const Vector values = hn::LoadU(floats, &row[first + at]);
      squares = hn::MulAdd(values, values, squares);
    }
    longest = hn::Max(longest, half_block_totals(squares));
  }
  return std::sqrt(hn::ReduceMax(four, longest));
}

float smallest_scale(std::span<const float> row, ByteRange range) {
  constexpr float scale_of_zeros = 1e-20F;
  const float for_peak = std::max(scale_of_zeros, peak_of(row) / range.peak);
  return std::isinf(range.half_block_norm)
             ? for_peak
             : std::max(for_peak, longest_half_block(row) / range.half_block_norm);
}

/// `flip` is the bits to invert in each signed byte.
float quantize_row(std::span<const float> row, ByteRange range, std::int8_t flip,
                   std::int8_t* bytes) {
  const hn::Repartition<std::int16_t, Floats> shorts;
  const hn::Repartition<std::int8_t, Floats> signed_bytes;
  const float scale = smallest_scale(row, range);
  const Vector inverse = hn::Set(floats, 1 / scale);
  for (std::size_t at = 0; at < row.size(); at += 4 * lanes) {
    hn::Vec<hn::RebindToSigned<Floats>> whole[4];
    HWY_UNROLL(4)
    for (std::size_t part = 0; part < 4; ++part) {
      whole[part] = hn::NearestInt(hn::Mul(hn::LoadU(floats, &row[at + part * lanes]), inverse));
    }
    const auto packed =
        hn::OrderedDemote2To(signed_bytes, hn::OrderedDemote2To(shorts, whole[0], whole[1]),
                             hn::OrderedDemote2To(shorts, whole[2], whole[3]));
    hn::StoreU(hn::Xor(packed, hn::Set(signed_bytes, flip)), signed_bytes, bytes + at);
  }
  return scale;
}

template <Finish How>
void dequantize_and(std::span<const std::int32_t> sums, float row_scale, OutputScales outputs,
                    std::span<float> row) {
  // A product's sums and results overflow the nearer caches, and rows come in order.
  constexpr std::size_t fetched_ahead = 512;
  const hn::RebindToSigned<Floats> integers;
  const Vector scale = hn::Set(floats, row_scale);
  for (std::size_t at = 0; at < row.size(); at += lanes) {
    hwy::Prefetch(sums.data() + at + fetched_ahead);
    if constexpr (How != Finish::gelu) {
      hwy::Prefetch(row.data() + at + fetched_ahead);
    }
    const auto centred =
        hn::Sub(hn::LoadU(integers, &sums[at]), hn::LoadU(integers, &outputs.zero_sums[at]));
    const Vector scales = hn::Mul(scale, hn::LoadU(floats, &outputs.scales[at]));
    const Vector bias = hn::LoadU(floats, &outputs.bias[at]);
    Vector value = hn::MulAdd(hn::ConvertTo(floats, centred), scales, bias);
    if constexpr (How == Finish::add) {
      value = hn::Add(value, hn::LoadU(floats, &row[at]));
    } else if constexpr (How == Finish::gelu) {
      value = gelu_of(value);
    }
    hn::StoreU(value, floats, &row[at]);
  }
}

void dequantize_row(std::span<const std::int32_t> sums, float row_scale, OutputScales outputs,
                    std::span<float> row, Finish finish) {
  switch (finish) {
    case Finish::store:
      dequantize_and<Finish::store>(sums, row_scale, outputs, row);
      break;
    case Finish::add:
      dequantize_and<Finish::add>(sums, row_scale, outputs, row);
      break;
    case Finish::gelu:
      dequantize_and<Finish::gelu>(sums, row_scale, outputs, row);
      break;
  }
}

}  // namespace
}  // namespace shoebox::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shoebox {

HWY_EXPORT(scale_and_rotate_row);
HWY_EXPORT(quantize_row);
HWY_EXPORT(dequantize_row);

void scale_and_rotate(std::span<float> row, std::span<const float> factors) {
  HWY_DYNAMIC_DISPATCH(scale_and_rotate_row)(row, factors);
}

float quantize(std::span<const float> row, ByteRange range, std::span<std::uint8_t> bytes) {
  // Inverting the sign bit adds the zero point.
  return HWY_DYNAMIC_DISPATCH(quantize_row)(row, range, -zero_point,
                                            reinterpret_cast<std::int8_t*>(bytes.data()));
}

float quantize_signed(std::span<const float> row, ByteRange range, std::span<std::int8_t> bytes) {
  return HWY_DYNAMIC_DISPATCH(quantize_row)(row, range, 0, bytes.data());
}

void dequantize(std::span<const std::int32_t> sums, float row_scale, const OutputScales& outputs,
                std::span<float> row, Finish finish) {
  HWY_DYNAMIC_DISPATCH(dequantize_row)(sums, row_scale, outputs, row, finish);
}

}  // namespace shoebox
#endif
