// Highway compiles this file once for each instruction set, and picks one at run time.
#include "catalog/search/packed_vectors.h"

#include <algorithm>
#include <array>

#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "catalog/search/packed_vectors.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#ifndef SHOEBOX_PACKED_TILE
#define SHOEBOX_PACKED_TILE
namespace shoebox::packing {

constexpr std::size_t block_size = 32;
constexpr std::size_t tile_queries = 4;

/// A few queries, and the packed vectors that they are to meet.
struct Tile {
  /// One after another. Beyond the last query, any will do.
  const std::int32_t* queries = nullptr;
  std::array<float, tile_queries> query_scales{};
  /// How many vectors each meets. Zero beyond the last query.
  std::array<std::size_t, tile_queries> counts{};
  std::size_t first_query = 0;
  std::size_t pair_count = 0;
  const std::int32_t* vectors = nullptr;
  const float* scales = nullptr;
  float least = 0;
};

}  // namespace shoebox::packing
#endif

HWY_BEFORE_NAMESPACE();
namespace shoebox::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using packing::block_size;
using packing::Tile;

using Sums = hn::CappedTag<std::int32_t, block_size / 2>;
using Words = hn::Repartition<std::int16_t, Sums>;
using Reals = hn::Rebind<float, Sums>;

/// Writes each two values as two 16-bit words.
void widen_pairs(const std::int8_t* values, std::size_t dimensions, std::int32_t* pairs) {
  const Words words;
  const hn::Rebind<std::int8_t, Words> bytes;
  std::size_t index = 0;
  for (; index + hn::Lanes(words) <= dimensions; index += hn::Lanes(words)) {
    const auto widened = hn::PromoteTo(words, hn::LoadU(bytes, values + index));
    hn::StoreU(hn::BitCast(Sums(), widened), Sums(), pairs + index / 2);
  }
  for (; index < dimensions; index += 2) {
    std::array<std::int16_t, 2> pair{};
    std::copy_n(values + index, HWY_MIN(pair.size(), dimensions - index), pair.begin());
    hwy::CopySameSize(&pair, &pairs[index / 2]);
  }
}

HWY_INLINE void add_products(hn::Vec<Words> left, hn::Vec<Words> right, std::int32_t query,
                             hn::Vec<Sums>& left_sums, hn::Vec<Sums>& right_sums) {
  const auto repeated = hn::BitCast(Words(), hn::Set(Sums(), query));
  left_sums = hn::Add(left_sums, hn::WidenMulPairwiseAdd(Sums(), left, repeated));
  right_sums = hn::Add(right_sums, hn::WidenMulPairwiseAdd(Sums(), right, repeated));
}

HWY_INLINE void keep_matches(const Tile& tile, std::size_t query, std::size_t first,
                             hn::Vec<Sums> sums, std::vector<VectorMatch>& matches) {
  const Reals reals;
  const auto products =
      hn::Mul(hn::Mul(hn::ConvertTo(reals, sums), hn::LoadU(reals, tile.scales + first)),
              hn::Set(reals, tile.query_scales[query]));
  if (HWY_LIKELY(hn::AllFalse(reals, hn::Ge(products, hn::Set(reals, tile.least))))) {
    return;
  }
  std::array<float, block_size / 2> values;
  hn::StoreU(products, reals, values.data());
  for (std::size_t lane = 0; lane < hn::Lanes(reals) && first + lane < tile.counts[query]; ++lane) {
    if (values[lane] >= tile.least) {
      matches.push_back({static_cast<std::uint32_t>(tile.first_query + query),
                         static_cast<std::uint32_t>(first + lane), values[lane]});
    }
  }
}

void match_tile(const Tile& tile, std::vector<VectorMatch>& matches) {
  const std::size_t lanes = hn::Lanes(Sums());
  const std::size_t pairs = tile.pair_count;
  const std::size_t count = std::ranges::max(tile.counts);
  for (std::size_t first = 0; first < count; first += 2 * lanes) {
    const std::int32_t* vectors =
        tile.vectors + first / block_size * block_size * pairs + first % block_size;
    // Some processors' vectors cannot be kept in arrays.
    auto left_0 = hn::Zero(Sums()), left_1 = left_0, left_2 = left_0, left_3 = left_0;
    auto right_0 = left_0, right_1 = left_0, right_2 = left_0, right_3 = left_0;
    for (std::size_t pair = 0; pair < pairs; ++pair, vectors += block_size) {
      const auto left = hn::BitCast(Words(), hn::LoadU(Sums(), vectors));
      const auto right = hn::BitCast(Words(), hn::LoadU(Sums(), vectors + lanes));
      add_products(left, right, tile.queries[pair], left_0, right_0);
      add_products(left, right, tile.queries[pairs + pair], left_1, right_1);
      add_products(left, right, tile.queries[2 * pairs + pair], left_2, right_2);
      add_products(left, right, tile.queries[3 * pairs + pair], left_3, right_3);
    }
    keep_matches(tile, 0, first, left_0, matches);
    keep_matches(tile, 1, first, left_1, matches);
    keep_matches(tile, 2, first, left_2, matches);
    keep_matches(tile, 3, first, left_3, matches);
    keep_matches(tile, 0, first + lanes, right_0, matches);
    keep_matches(tile, 1, first + lanes, right_1, matches);
    keep_matches(tile, 2, first + lanes, right_2, matches);
    keep_matches(tile, 3, first + lanes, right_3, matches);
  }
}

}  // namespace shoebox::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shoebox {

HWY_EXPORT(widen_pairs);
HWY_EXPORT(match_tile);

PackedVectors::PackedVectors(std::span<const VectorView> vectors, std::size_t dimensions)
    : count_(vectors.size()),
      dimensions_(dimensions),
      scales_(hwy::RoundUpTo(count_, packing::block_size)) {
  using packing::block_size;
  std::vector<std::int32_t> widened(hwy::DivCeil(dimensions, 2));
  pairs_.resize(scales_.size() * widened.size());
  for (std::size_t index = 0; index < count_; ++index) {
    scales_[index] = vectors[index].scale;
    HWY_DYNAMIC_DISPATCH(widen_pairs)(vectors[index].values, dimensions, widened.data());
    const std::size_t start = index / block_size * block_size * widened.size() + index % block_size;
    for (std::size_t pair = 0; pair < widened.size(); ++pair) {
      pairs_[start + pair * block_size] = widened[pair];
    }
  }
}

std::vector<VectorMatch> PackedVectors::find(std::span<const VectorView> queries, float least,
                                             bool wants_only_earlier) const {
  using packing::tile_queries;
  const std::size_t pair_count = hwy::DivCeil(dimensions_, 2);
  std::vector<std::int32_t> widened(tile_queries * pair_count);
  std::vector<VectorMatch> matches;
  for (std::size_t first = 0; first < queries.size(); first += tile_queries) {
    packing::Tile tile{.queries = widened.data(),
                       .first_query = first,
                       .pair_count = pair_count,
                       .vectors = pairs_.data(),
                       .scales = scales_.data(),
                       .least = least};
    for (std::size_t place = 0; place < std::min(tile_queries, queries.size() - first); ++place) {
      const auto [values, scale] = queries[first + place];
      HWY_DYNAMIC_DISPATCH(widen_pairs)(values, dimensions_, widened.data() + place * pair_count);
      tile.query_scales[place] = scale;
      tile.counts[place] = wants_only_earlier ? std::min(count_, first + place) : count_;
    }
    HWY_DYNAMIC_DISPATCH(match_tile)(tile, matches);
  }
  return matches;
}

}  // namespace shoebox
#endif
