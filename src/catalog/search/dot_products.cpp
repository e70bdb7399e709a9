// Highway compiles this file once for each instruction set, and picks one at run time.
#include "catalog/search/quantised.h"

#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "catalog/search/dot_products.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace shoebox::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Fetches `upcoming` into the cache meanwhile: the rows of a filter lie far apart.
HWY_INLINE std::int32_t dot(std::span<const std::int16_t> query, const std::int8_t* vector,
                            const std::int8_t* upcoming) {
  const hn::ScalableTag<std::int16_t> words;
  const hn::Rebind<std::int8_t, decltype(words)> bytes;
  const hn::Repartition<std::int32_t, decltype(words)> sums;
  const std::size_t lanes = hn::Lanes(words);
  const auto products_at = [&](std::size_t offset) HWY_ATTR {
    return hn::WidenMulPairwiseAdd(sums, hn::PromoteTo(words, hn::LoadU(bytes, vector + offset)),
                                   hn::LoadU(words, query.data() + offset));
  };

  auto total = hn::Zero(sums);
  std::size_t offset = 0;
  for (; offset + 2 * lanes <= query.size(); offset += 2 * lanes) {
    hwy::Prefetch(upcoming + offset);
    total = hn::Add(total, hn::Add(products_at(offset), products_at(offset + lanes)));
  }
  std::int32_t sum = hn::ReduceSum(sums, total);
  for (; offset < query.size(); ++offset) {
    sum += vector[offset] * query[offset];
  }
  return sum;
}

void dot_each(std::span<const std::int16_t> query, std::span<const std::int8_t* const> vectors,
              std::span<std::int32_t> products) {
  constexpr std::size_t lookahead = 4;
  for (std::size_t index = 0; index < vectors.size(); ++index) {
    const std::size_t upcoming = HWY_MIN(index + lookahead, vectors.size() - 1);
    products[index] = dot(query, vectors[index], vectors[upcoming]);
  }
}

}  // namespace shoebox::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shoebox {

HWY_EXPORT(dot_each);

void dot_products(std::span<const std::int16_t> query, std::span<const std::int8_t* const> vectors,
                  std::span<std::int32_t> products) {
  HWY_DYNAMIC_DISPATCH(dot_each)(query, vectors, products);
}

}  // namespace shoebox
#endif
