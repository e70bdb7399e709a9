#include "models/arithmetic/attention.h"

#include <algorithm>
#include <cmath>
#include <cstring>

// This alone gains from AVX3_DL, which multiplies and adds shorts in one instruction.
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/arithmetic/attention.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "models/arithmetic/curves-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoebox::HWY_NAMESPACE {
namespace {

using Words = hn::RebindToSigned<Floats>;
using Pairs = hn::Repartition<std::int16_t, Floats>;
using Shorts = hn::Rebind<std::int16_t, Floats>;

/// Queries that go through together.
constexpr std::size_t tile_height = 4;
/// Shares add up to about this, so their products with values of this size fit in 32 bits.
constexpr float full_short = 32767;

/// One head's part of several tokens' rows.
struct Rows {
  const float* first;
  std::size_t count;
  std::size_t width;
  std::size_t stride;

  /// Zeros lie beyond the last row and column.
  [[nodiscard]] HWY_INLINE Vector load(std::size_t row, std::size_t column) const {
    if (row >= count || column >= width) {
      return hn::Zero(floats);
    }
    const float* start = first + row * stride + column;
    return column + lanes <= width ? hn::LoadU(floats, start)
                                   : hn::LoadN(floats, start, width - column);
  }
};

/// The factor that makes the largest value `peak`.
float factor_for(const Rows& rows, float peak) {
  constexpr float least = 1e-12F;
  Vector largest = hn::Set(floats, least);
  for (std::size_t row = 0; row < rows.count; ++row) {
    Vector of_row = hn::Zero(floats);
    for (std::size_t column = 0; column < rows.width; column += lanes) {
      of_row = hn::Max(of_row, hn::Abs(rows.load(row, column)));
    }
    largest = hn::Max(largest, of_row);
  }
  return peak / hn::ReduceMax(floats, largest);
}

HWY_INLINE hn::Vec<Words> rounded(Vector values, float factor) {
  return hn::NearestInt(hn::Mul(values, hn::Set(floats, factor)));
}

/// Returns the factor that it applied.
float round_rows(const Rows& rows, float peak, std::int16_t* result) {
  const float factor = factor_for(rows, peak);
  const std::size_t width = padded_length(rows.width);
  for (std::size_t row = 0; row < rows.count; ++row) {
    for (std::size_t column = 0; column < width; column += lanes) {
      const auto shorts = hn::DemoteTo(Shorts(), rounded(rows.load(row, column), factor));
      hn::StoreU(shorts, Shorts(), result + row * width + column);
    }
  }
  return factor;
}

/// As round_rows(), with each two rows interleaved.
float round_row_pairs(const Rows& rows, float peak, std::int32_t* result) {
  const float factor = factor_for(rows, peak);
  const std::size_t width = padded_length(rows.width);
  for (std::size_t row = 0; row < rows.count; row += 2) {
    for (std::size_t column = 0; column < width; column += lanes) {
      const auto first = hn::BitCast(Pairs(), rounded(rows.load(row, column), factor));
      const auto second = hn::BitCast(Pairs(), rounded(rows.load(row + 1, column), factor));
      hn::StoreU(hn::BitCast(Words(), hn::OddEven(hn::DupEven(second), first)), Words(),
                 result + row / 2 * width + column);
    }
  }
  return factor;
}

void transpose_pairs(const AttentionShape& shape, const std::int16_t* rows, std::int32_t* result) {
  const std::size_t width = padded_length(shape.head_width);
  const std::size_t length = padded_length(shape.tokens);
  for (std::size_t pair = 0; 2 * pair < shape.head_width; ++pair) {
    HWY_UNROLL(4)
    for (std::size_t token = 0; token < shape.tokens; ++token) {
      std::memcpy(result + pair * length + token, rows + token * width + 2 * pair, sizeof *result);
    }
  }
}

/// `tile_height` rows of shorts, times a matrix with a row of words for each two inputs.
struct ShortProduct {
  const std::int16_t* left;
  const std::int32_t* right;
  std::size_t inputs;
  /// Padded.
  std::size_t outputs;
  float scale;
  float* result;
};

/// Works out `Width` vectors of columns.
template <std::size_t Width>
HWY_INLINE void multiply_columns(const ShortProduct& product, std::size_t column) {
  const std::size_t left_stride = padded_length(product.inputs);
  // Only Arm keeps a part of each sum in `others`.
  hn::Vec<Words> sums[tile_height * Width];
  hn::Vec<Words> others[tile_height * Width];
  HWY_UNROLL(16)
  for (std::size_t cell = 0; cell < tile_height * Width; ++cell) {
    sums[cell] = others[cell] = hn::Zero(Words());
  }
  const std::int32_t* right = product.right + column;
  for (std::size_t input = 0; input < product.inputs; input += 2, right += product.outputs) {
    HWY_UNROLL(16)
    for (std::size_t cell = 0; cell < tile_height * Width; ++cell) {
      std::int32_t pair = 0;
      std::memcpy(&pair, product.left + cell / Width * left_stride + input, sizeof pair);
      const auto lefts = hn::BitCast(Pairs(), hn::Set(Words(), pair));
      const auto rights = hn::BitCast(Pairs(), hn::Load(Words(), right + cell % Width * lanes));
      sums[cell] = hn::ReorderWidenMulAccumulate(Words(), lefts, rights, sums[cell], others[cell]);
    }
  }
  const Vector scale = hn::Set(floats, product.scale);
  HWY_UNROLL(16)
  for (std::size_t cell = 0; cell < tile_height * Width; ++cell) {
    const Vector sum = hn::ConvertTo(floats, hn::RearrangeToOddPlusEven(sums[cell], others[cell]));
    float* place = product.result + cell / Width * product.outputs + cell % Width * lanes;
    hn::Store(hn::Mul(sum, scale), floats, place + column);
  }
}

HWY_NOINLINE void multiply(const ShortProduct product) {
  std::size_t column = 0;
  for (; column + 2 * lanes <= product.outputs; column += 2 * lanes) {
    multiply_columns<2>(product, column);
  }
  if (column < product.outputs) {
    multiply_columns<1>(product, column);
  }
}

/// The softmax, in base two, of each of the tile's rows. They go side by side, so that none waits
/// for its own maximum or sum.
void share_out(float* scores, std::size_t tokens, std::int16_t* shares) {
  constexpr float never_chosen = -1e30F;
  const std::size_t length = padded_length(tokens);
  Vector highest[tile_height];
  for (std::size_t row = 0; row < tile_height; ++row) {
    std::fill(scores + row * length + tokens, scores + (row + 1) * length, never_chosen);
    highest[row] = hn::Set(floats, never_chosen);
    for (std::size_t at = 0; at < length; at += lanes) {
      highest[row] = hn::Max(highest[row], hn::Load(floats, scores + row * length + at));
    }
    highest[row] = hn::MaxOfLanes(floats, highest[row]);
  }
  float factors[tile_height];
  for (std::size_t row = 0; row < tile_height; ++row) {
    Vector sum = hn::Zero(floats);
    for (std::size_t at = row * length; at < (row + 1) * length; at += lanes) {
      const Vector power = power_of_two(hn::Sub(hn::Load(floats, scores + at), highest[row]));
      sum = hn::Add(sum, power);
      hn::Store(power, floats, scores + at);
    }
    factors[row] = full_short / hn::ReduceSum(floats, sum);
  }
  for (std::size_t row = 0; row < tile_height; ++row) {
    for (std::size_t at = row * length; at < (row + 1) * length; at += lanes) {
      const auto share = rounded(hn::Load(floats, scores + at), factors[row]);
      hn::Store(hn::DemoteTo(Shorts(), share), Shorts(), shares + at);
    }
  }
}

/// Heads lie side by side and are run in order, and one head's rows are too far apart for the
/// processor to foresee.
HWY_INLINE void fetch_next_head(const AttentionShape& shape, const float* row) {
  for (std::size_t column = 0; column < shape.head_width; column += row_multiple) {
    hwy::Prefetch(row + shape.head_width + column);
  }
}

void attend(const AttentionShape& shape, Attention::Space& space, const float* queries,
            const float* keys, const float* values, float* result) {
  const std::size_t width = padded_length(shape.head_width);
  const float root_width = std::sqrt(static_cast<float>(shape.head_width));
  // A score of two rows at this peak just fits in 32 bits.
  const float peak = full_short / root_width;
  const auto rows_at = [&](const float* first, std::size_t count) {
    return Rows{first, count, shape.head_width, shape.input_stride};
  };
  const float query_factor =
      round_rows(rows_at(queries, shape.queries), peak, space.queries.data());
  const float key_factor = round_rows(rows_at(keys, shape.tokens), peak, space.key_rows.data());
  transpose_pairs(shape, space.key_rows.data(), space.keys.data());
  const float value_factor =
      round_row_pairs(rows_at(values, shape.tokens), full_short, space.values.data());

  for (std::size_t first = 0; first < shape.queries; first += tile_height) {
    multiply({.left = &space.queries[first * width],
              .right = space.keys.data(),
              .inputs = shape.head_width,
              .outputs = padded_length(shape.tokens),
              .scale = log2_e / root_width / query_factor / key_factor,
              .result = space.scores.data()});
    share_out(space.scores.data(), shape.tokens, space.shares.data());
    multiply({.left = space.shares.data(),
              .right = space.values.data(),
              .inputs = shape.tokens,
              .outputs = width,
              .scale = 1 / full_short / value_factor,
              .result = space.mixed.data()});
    for (std::size_t row = first; row < std::min(first + tile_height, shape.queries); ++row) {
      std::copy_n(&space.mixed[(row - first) * width], shape.head_width,
                  result + row * shape.result_stride);
      for (const float* input : {queries, keys, values}) {
        fetch_next_head(shape, input + row * shape.input_stride);
      }
      fetch_next_head(shape, result + row * shape.result_stride);
    }
  }
}

}  // namespace
}  // namespace shoebox::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shoebox {

HWY_EXPORT(attend);

Attention::Attention(const AttentionShape& shape) : shape_(shape) {
  constexpr std::size_t tile_height = HWY_NAMESPACE::tile_height;
  const std::size_t width = padded_length(shape.head_width);
  const std::size_t length = padded_length(shape.tokens);
  space_.queries.resize((shape.queries + tile_height) * width);
  space_.key_rows.resize(length * width);
  space_.keys.resize(width / 2 * length);
  space_.values.resize(length / 2 * width);
  space_.scores.resize(tile_height * length);
  space_.shares.resize(tile_height * length);
  space_.mixed.resize(tile_height * width);
}

void Attention::run(const float* queries, const float* keys, const float* values, float* result) {
  HWY_DYNAMIC_DISPATCH(attend)(shape_, space_, queries, keys, values, result);
}

}  // namespace shoebox
#endif
