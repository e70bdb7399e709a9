#include <algorithm>
#include <array>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/convolution/convolve.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// Needs highway.h before it.
#include <hwy/contrib/math/math-inl.h>

#include "models/arithmetic/rows.h"
#include "models/convolution/kernels.h"
#include "models/convolution/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoebox::convolution::HWY_NAMESPACE {
namespace {

using Sums = hn::RebindToSigned<Floats>;
using Unsigned = hn::Repartition<std::uint8_t, Floats>;
using Signed = hn::Repartition<std::int8_t, Floats>;

/// Without VNNI, two products are added in 16 bits, which leaves 7 bits for an input.
constexpr bool has_narrow_sums = HWY_ARCH_X86 && HWY_TARGET > HWY_AVX3_DL;
constexpr float highest_byte = has_narrow_sums ? 127 : 255;

/// A tile of sums fills the registers: 32 with AVX-512, else 16.
constexpr int tile_height = lanes == 16 ? 6 : 4;
constexpr int tile_vectors = lanes == 16 ? 4 : 2;
/// The pixels that go through every stage together, while they are in the nearest cache.
constexpr int block_height = 48;

/// The windows of some pixels. A value is `step` times its byte, plus `least`.
struct Block {
  explicit Block(const ByteWeights& weights)
      : stride(static_cast<int>(weights.factors.size())), bytes(block_height * stride) {}

  int height = 0;
  int stride;
  Buffer<std::uint8_t> bytes;
  std::array<float, block_height> step{};
  std::array<float, block_height> least{};
};

/// Copies the window of one pixel, with zeros for what lies outside the map.
HWY_INLINE void gather(const Window& window, const FeatureMap& source, int row, int column,
                       float* patch) {
  const int top = window.down.start(row);
  const int left = window.across.start(column);
  const int first_row = std::max(top, 0);
  const int end_row = std::min(top + window.down.size, source.height);
  const int first_column = std::max(left, 0);
  const int columns = std::min(left + window.across.size, source.width) - first_column;
  const int line = window.across.size * source.channels;
  if (columns < window.across.size || end_row - first_row < window.down.size) {
    std::fill_n(patch, window.down.size * line, 0.0F);
  }
  for (int from = first_row; from < end_row; ++from) {
    copy_floats(source.at(from, first_column), columns * source.channels,
                patch + (from - top) * line + (first_column - left) * source.channels);
  }
}

HWY_INLINE Vector balanced(const float* row, const float* factors, int inputs, int at) {
  return hn::Mul(load_some(row + at, inputs - at), hn::Load(floats, factors + at));
}

/// Gives each of `lanes` vectors one lane, which holds its greatest value. It overwrites them.
HWY_INLINE Vector greatest_of_each(Vector* vectors) {
  HWY_UNROLL(4)
  for (int count = lanes / 2; count >= 1; count /= 2) {
    HWY_UNROLL(8)
    for (int pair = 0; pair < count; ++pair) {
      const Vector first = vectors[2 * pair];
      const Vector second = vectors[2 * pair + 1];
      vectors[pair] =
          hn::Max(hn::ConcatEven(floats, second, first), hn::ConcatOdd(floats, second, first));
    }
  }
  return vectors[0];
}

/// Zero stays exact, as most values after an activation are zero or near it.
HWY_NOINLINE void round_rows(const float* rows, const ByteWeights& weights, int first,
                             Block& block) {
  const int inputs = weights.inputs;
  const float* const factors = weights.factors.data();
  const int count = std::min(lanes, block.height - first);
  rows += first * inputs;
  Vector depths[lanes];
  Vector heights[lanes];
  for (int row = 0; row < lanes; ++row) {
    Vector low = hn::Zero(floats);
    Vector high = low;
    for (int at = 0; row < count && at < inputs; at += lanes) {
      const Vector values = balanced(rows + row * inputs, factors, inputs, at);
      low = hn::Min(low, values);
      high = hn::Max(high, values);
    }
    depths[row] = hn::Neg(low);
    heights[row] = high;
  }
  // Adding this rounds to a whole number, and leaves it in the lowest bits.
  const Vector rounder = hn::Set(floats, 0x1.8p23F);
  const Vector depth = greatest_of_each(depths);
  const Vector range = hn::Max(hn::Add(depth, greatest_of_each(heights)), hn::Set(floats, 1e-12F));
  // One level is spare, since the ends of the range are rounded too.
  const Vector step = hn::Mul(range, hn::Set(floats, 1 / (highest_byte - 1)));
  HWY_ALIGN float inverses[lanes];
  HWY_ALIGN float zeros[lanes];
  hn::Store(hn::Div(hn::Set(floats, 1), step), floats, inverses);
  hn::Store(hn::MulAdd(depth, hn::Load(floats, inverses), rounder), floats, zeros);
  hn::StoreU(step, floats, &block.step[first]);
  hn::StoreU(hn::Mul(hn::Sub(rounder, hn::Load(floats, zeros)), step), floats, &block.least[first]);

  const hn::RebindToUnsigned<Floats> words;
  const hn::Rebind<std::uint8_t, Floats> bytes;
  for (int row = 0; row < count; ++row) {
    const Vector inverse = hn::Set(floats, inverses[row]);
    const Vector zero = hn::Set(floats, zeros[row]);
    std::uint8_t* const rounded = &block.bytes[(first + row) * block.stride];
    for (int at = 0; at < inputs; at += lanes) {
      const Vector whole =
          hn::MulAdd(balanced(rows + row * inputs, factors, inputs, at), inverse, zero);
      hn::StoreU(hn::TruncateTo(bytes, hn::BitCast(words, whole)), bytes, rounded + at);
    }
  }
}

HWY_INLINE void add_products(hn::Vec<Unsigned> inputs, hn::Vec<Signed> weights,
                             hn::Vec<Sums>& sums) {
  if constexpr (has_narrow_sums) {
    const hn::Repartition<std::int16_t, Sums> shorts;
    const auto pairs = hn::SatWidenMulPairwiseAdd(shorts, inputs, weights);
    sums = hn::Add(sums, hn::WidenMulPairwiseAdd(Sums(), pairs, hn::Set(shorts, 1)));
  } else {
    sums = hn::SumOfMulQuadAccumulate(Sums(), inputs, weights, sums);
  }
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE2
  // Stops the compiler from regrouping the additions, which spills sums.
  asm volatile("" : "+v"(sums.raw));
#endif
}

template <int Vectors>
HWY_NOINLINE void multiply_tile(const Block& block, int first_row, const ByteWeights& weights,
                                int first_output, float* result) {
  constexpr int group = ByteWeights::group;
  const std::ptrdiff_t depth = weights.groups() * group;
  const std::uint8_t* const rows = &block.bytes[first_row * block.stride];
  const std::int8_t* columns[Vectors];
  hn::Vec<Sums> sums[tile_height * Vectors];
  HWY_UNROLL(4)
  for (int vector = 0; vector < Vectors; ++vector) {
    const int output = first_output + vector * lanes;
    const int lane = output % channel_multiple;
    columns[vector] = &weights.bytes[(output - lane) * depth + lane * group];
  }
  HWY_UNROLL(24)
  for (auto& sum : sums) {
    sum = hn::Zero(Sums());
  }
  std::ptrdiff_t input = 0;
  do {
    HWY_UNROLL(6)
    for (int row = 0; row < tile_height; ++row) {
      std::int32_t four_bytes = 0;
      std::memcpy(&four_bytes, rows + row * block.stride + input, group);
      const auto inputs = hn::BitCast(Unsigned(), hn::Set(Sums(), four_bytes));
      HWY_UNROLL(4)
      for (int vector = 0; vector < Vectors; ++vector) {
        add_products(inputs, hn::Load(Signed(), columns[vector] + input * channel_multiple),
                     sums[row * Vectors + vector]);
      }
    }
    input += group;
  } while (input < depth);

  const std::ptrdiff_t outputs = weights.outputs;
  const int height = block.height - first_row;
  const float* const scales = &weights.scales[first_output];
  const float* const totals = &weights.totals[first_output];
  const float* const bias = &weights.bias[first_output];
  HWY_UNROLL(6)
  for (int row = 0; row < tile_height; ++row) {
    const Vector step = hn::Set(floats, block.step[first_row + row]);
    const Vector least = hn::Set(floats, block.least[first_row + row]);
    float* const values = result + (first_row + row) * outputs + first_output;
    HWY_UNROLL(4)
    for (int vector = 0; vector < Vectors; ++vector) {
      const int at = vector * lanes;
      const Vector sum = hn::ConvertTo(floats, sums[row * Vectors + vector]);
      const Vector base =
          hn::MulAdd(hn::Load(floats, totals + at), least, hn::Load(floats, bias + at));
      if (row < height) {
        store_some(hn::MulAdd(hn::Mul(sum, hn::Load(floats, scales + at)), step, base), values + at,
                   vector + 1 < Vectors ? lanes : outputs - first_output - at);
      }
    }
  }
}

/// Covers the outputs from `output` on with the widest tiles that fit.
template <int Vectors>
void multiply_block(const Block& block, const ByteWeights& weights, int output, float* result) {
  for (; output + (Vectors - 1) * lanes < weights.outputs; output += Vectors * lanes) {
    for (int row = 0; row < block.height; row += tile_height) {
      multiply_tile<Vectors>(block, row, weights, output, result);
    }
  }
  if constexpr (Vectors > 1) {
    multiply_block<Vectors - 1>(block, weights, output, result);
  }
}

HWY_INLINE Vector bend(const Activation& activation, Vector values) {
  const Vector one = hn::Set(floats, 1);
  switch (activation.curve) {
    case Activation::Curve::relu:
      return hn::ZeroIfNegative(values);
    case Activation::Curve::hard_sigmoid:
      return hn::Clamp(
          hn::MulAdd(values, hn::Set(floats, activation.slope), hn::Set(floats, activation.offset)),
          hn::Zero(floats), one);
    case Activation::Curve::sigmoid: {
      const Vector limit = hn::Set(floats, 30);
      const Vector exponent = hn::Clamp(hn::Neg(values), hn::Neg(limit), limit);
      return hn::Div(one, hn::Add(one, hn::Exp(floats, exponent)));
    }
    default:
      return values;
  }
}

HWY_NOINLINE void finish(Activation activation, const float* addend, float* values, int count) {
  if (activation.curve == Activation::Curve::gelu) {
    gelu({values, static_cast<std::size_t>(count)});
  } else if (activation.curve != Activation::Curve::none) {
    for (int at = 0; at < count; at += lanes) {
      store_some(bend(activation, load_some(values + at, count - at)), values + at, count - at);
    }
  }
  for (int at = 0; addend != nullptr && at < count; at += lanes) {
    store_some(hn::Add(load_some(values + at, count - at), load_some(addend + at, count - at)),
               values + at, count - at);
  }
}

void convolve_blocks(const Convolution& layer, const FeatureMap& source, const float* addend,
                     const FeatureMap& result) {
  const ByteWeights& weights = layer.weights;
  const bool is_pointwise = layer.window == Window{};
  Buffer<float> patches(is_pointwise ? 0 : block_height * weights.inputs);
  Block block(weights);
  int row = 0;
  int column = 0;
  for (std::size_t first = 0; first < result.pixels(); first += block_height) {
    block.height = static_cast<int>(std::min<std::size_t>(block_height, result.pixels() - first));
    for (int pixel = 0; !is_pointwise && pixel < block.height; ++pixel) {
      gather(layer.window, source, row, column, &patches[pixel * weights.inputs]);
      if (++column == result.width) {
        column = 0;
        ++row;
      }
    }
    const float* const rows =
        is_pointwise ? source.values + first * weights.inputs : patches.data();
    for (int pixel = 0; pixel < block.height; pixel += lanes) {
      round_rows(rows, weights, pixel, block);
    }
    const std::size_t offset = first * weights.outputs;
    multiply_block<tile_vectors>(block, weights, 0, result.values + offset);
    finish(layer.activation, addend == nullptr ? nullptr : addend + offset, result.values + offset,
           block.height * weights.outputs);
  }
}

}  // namespace
}  // namespace shoebox::convolution::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shoebox::convolution {

HWY_EXPORT(convolve_blocks);

void convolve(const Convolution& layer, const FeatureMap& source, const float* addend,
              const FeatureMap& result) {
  HWY_DYNAMIC_DISPATCH(convolve_blocks)(layer, source, addend, result);
}

}  // namespace shoebox::convolution
#endif
