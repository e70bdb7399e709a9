#include "models/arithmetic/narrow.h"

#include <algorithm>
#include <array>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/arithmetic/narrow.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "models/arithmetic/narrow_layout.h"

HWY_BEFORE_NAMESPACE();
namespace shoebox::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using namespace narrow;

using Sums = hn::CappedTag<std::int32_t, panel_width / 2>;
using Pairs = hn::Repartition<std::int16_t, Sums>;
using Weights = hn::Repartition<std::int8_t, Sums>;
using Activations = hn::Repartition<std::uint8_t, Sums>;

/// A tile is this many rows by two vectors, which fills AVX2's sixteen registers.
constexpr std::size_t tile_height = 6;
constexpr std::size_t tile_width = 2 * hn::MaxLanes(Sums());
/// Enough for the tiles of a phrase to fetch the next panel while they work on this one.
constexpr std::size_t lines_fetched_per_block = 4;

/// Two vectors of columns, within one panel.
struct Strip {
  const Panel* panel;
  std::size_t first_column;
  /// The part of the next panel that has not been fetched into the cache yet.
  const std::byte* upcoming;
  const std::byte* end;
};

HWY_INLINE void fetch_ahead(Strip& strip) {
  constexpr auto stretch = static_cast<std::ptrdiff_t>(lines_fetched_per_block * sizeof(Group));
  if (strip.end - strip.upcoming >= stretch) {
    HWY_UNROLL(4)
    for (std::size_t line = 0; line < lines_fetched_per_block; ++line) {
      hwy::Prefetch(strip.upcoming + line * sizeof(Group));
    }
    strip.upcoming += stretch;
  }
}

/// Stops the compiler from regrouping the additions, which spills sums and halves the speed.
HWY_INLINE void keep_in_register([[maybe_unused]] hn::Vec<Pairs>& sum) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE2
  asm volatile("" : "+x"(sum.raw));
#endif
}

HWY_INLINE void add_widened(hn::Vec<Pairs> pairs, std::int32_t* totals) {
  const auto widened = hn::WidenMulPairwiseAdd(Sums(), pairs, hn::Set(Pairs(), 1));
  hn::Store(hn::Add(widened, hn::Load(Sums(), totals)), Sums(), totals);
}

template <std::size_t Height>
HWY_INLINE void add_block(const std::uint8_t* left, std::size_t inputs, const Block& block,
                          std::size_t column, std::int32_t* totals) {
  constexpr std::size_t half = tile_width / 2;
  hn::Vec<Pairs> low[Height];
  hn::Vec<Pairs> high[Height];
  HWY_UNROLL(8)
  for (std::size_t row = 0; row < Height; ++row) {
    low[row] = hn::LoadU(Pairs(), block.starts[column].data());
    high[row] = hn::LoadU(Pairs(), block.starts[column + half].data());
  }
  HWY_UNROLL(16)
  for (std::size_t group = 0; group < block.groups.size(); ++group) {
    const auto low_weights = hn::LoadU(Weights(), block.groups[group][column].data());
    const auto high_weights = hn::LoadU(Weights(), block.groups[group][column + half].data());
    HWY_UNROLL(8)
    for (std::size_t row = 0; row < Height; ++row) {
      std::int32_t four_bytes = 0;
      std::memcpy(&four_bytes, left + row * inputs + group * group_length, group_length);
      const auto bytes = hn::BitCast(Activations(), hn::Set(Sums(), four_bytes));
      low[row] = hn::Add(low[row], hn::SatWidenMulPairwiseAdd(Pairs(), bytes, low_weights));
      keep_in_register(low[row]);
      high[row] = hn::Add(high[row], hn::SatWidenMulPairwiseAdd(Pairs(), bytes, high_weights));
      keep_in_register(high[row]);
    }
  }
  HWY_UNROLL(8)
  for (std::size_t row = 0; row < Height; ++row) {
    add_widened(low[row], totals + row * tile_width);
    add_widened(high[row], totals + row * tile_width + half);
  }
}

template <std::size_t Height>
HWY_NOINLINE void multiply_tile(const ProductShape& shape, const std::uint8_t* left, Strip& strip,
                                std::int32_t* result) {
  HWY_ALIGN std::int32_t totals[Height * tile_width];
  for (std::size_t row = 0; row < Height; ++row) {
    std::memcpy(totals + row * tile_width, &strip.panel->starts[strip.first_column],
                tile_width * sizeof(std::int32_t));
  }
  const std::size_t inputs = shape.inputs;
  const auto* blocks = reinterpret_cast<const Block*>(strip.panel + 1);
  for (std::size_t block = 0; block < inputs / block_length; ++block) {
    fetch_ahead(strip);
    add_block<Height>(left + block * block_length, inputs, blocks[block], strip.first_column,
                      totals);
  }
  for (std::size_t row = 0; row < Height; ++row) {
    std::memcpy(result + row * shape.outputs, totals + row * tile_width,
                tile_width * sizeof(std::int32_t));
  }
}

/// Covers the rows from `row` on with as many tiles as fit, and returns the first row left over.
template <std::size_t Height>
std::size_t multiply_tiles(const ProductShape& shape, std::size_t row, const std::uint8_t* left,
                           Strip& strip, std::int32_t* result) {
  for (; row + Height <= shape.rows; row += Height) {
    multiply_tile<Height>(shape, left + row * shape.inputs, strip, result + row * shape.outputs);
  }
  return row;
}

void multiply_narrow(const ProductShape& shape, const std::uint8_t* left, const std::byte* packed,
                     std::int32_t* result) {
  const std::size_t stride = panel_bytes(shape.inputs);
  const std::byte* last_panel = packed + (shape.outputs / panel_width - 1) * stride;
  for (std::size_t column = 0; column < shape.outputs; column += tile_width) {
    const std::byte* panel = packed + column / panel_width * stride;
    Strip strip{.panel = reinterpret_cast<const Panel*>(panel),
                .first_column = column % panel_width,
                .upcoming = panel + stride,
                .end = std::min(panel + stride, last_panel) + stride};
    std::size_t row = multiply_tiles<tile_height>(shape, 0, left, strip, result + column);
    row = multiply_tiles<4>(shape, row, left, strip, result + column);
    row = multiply_tiles<2>(shape, row, left, strip, result + column);
    multiply_tiles<1>(shape, row, left, strip, result + column);
  }
}

}  // namespace
}  // namespace shoebox::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shoebox {
namespace {

using namespace narrow;

HWY_EXPORT(multiply_narrow);

// Rounding 32 values adds at most 2.83 to a length, and 127.83 × 254.83 is less than 2^15.
constexpr float weight_norm = 125;
constexpr float activation_norm = 252;

/// Returns the sum of the weights.
std::int32_t pack_column(std::span<const std::int8_t> weights, std::size_t column, Block& block) {
  std::array<std::int32_t, 2> sums{};
  for (std::size_t index = 0; index < block_length; ++index) {
    const std::size_t place = index % group_length;
    block.groups[index / group_length][column][place] = weights[index];
    sums[place / 2] += weights[index];
  }
  block.starts[column] = {static_cast<std::int16_t>(-zero_point * sums[0]),
                          static_cast<std::int16_t>(-zero_point * sums[1])};
  return sums[0] + sums[1];
}

void pack_panel(std::span<const std::int8_t> weights, std::size_t inputs, std::byte* packed) {
  Panel panel{};
  for (std::size_t first = 0; first < inputs; first += block_length) {
    Block block{};
    for (std::size_t column = 0; column < panel_width; ++column) {
      panel.starts[column] +=
          zero_point * pack_column(weights.subspan(column * inputs + first), column, block);
    }
    std::memcpy(packed + panel_bytes(first), &block, sizeof block);
  }
  std::memcpy(packed, &panel, sizeof panel);
}

class NarrowProduct final : public IntegerProduct {
 public:
  explicit NarrowProduct(const ProductShape& shape) : shape_(shape) {}

  [[nodiscard]] std::string kernel() const override { return "narrow"; }

  void run(const std::uint8_t* left, const std::byte* packed, std::int32_t* result) override {
    HWY_DYNAMIC_DISPATCH(multiply_narrow)(shape_, left, packed, result);
  }

 private:
  ProductShape shape_;
};

class NarrowArithmetic final : public IntegerArithmetic {
 public:
  [[nodiscard]] ByteRange weight_range() const override { return {half_byte_peak, weight_norm}; }

  [[nodiscard]] ByteRange activation_range() const override {
    return {full_byte_peak, activation_norm};
  }

  [[nodiscard]] std::string layout(std::size_t /*inputs*/, std::size_t /*outputs*/) const override {
    return "narrow";
  }

  [[nodiscard]] std::vector<std::byte> pack(std::span<const std::int8_t> weights,
                                            std::size_t inputs) const override {
    const std::size_t panels = weights.size() / inputs / panel_width;
    std::vector<std::byte> packed(panels * panel_bytes(inputs));
    for (std::size_t panel = 0; panel < panels; ++panel) {
      pack_panel(weights.subspan(panel * panel_width * inputs), inputs,
                 &packed[panel * panel_bytes(inputs)]);
    }
    return packed;
  }

  [[nodiscard]] std::unique_ptr<IntegerProduct> product(const ProductShape& shape) const override {
    return std::make_unique<NarrowProduct>(shape);
  }
};

}  // namespace

const IntegerArithmetic& narrow_arithmetic() {
  static const NarrowArithmetic arithmetic;
  return arithmetic;
}

}  // namespace shoebox
#endif
