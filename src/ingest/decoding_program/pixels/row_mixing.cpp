// Highway compiles this file once for each instruction set, and picks one at run time.
#include "ingest/decoding_program/pixels/row_mixing.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ingest/decoding_program/pixels/row_mixing.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace shoebox::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Two vectors at a time, from `start` for as far as they fit. Returns where it stopped.
template <typename Floats>
HWY_INLINE std::size_t mix_from(std::size_t start, Floats floats, const std::uint8_t* rows,
                                std::span<const float> weights, std::span<std::uint8_t> mixed) {
  const hn::Rebind<std::int32_t, Floats> integers;
  const hn::Rebind<std::uint8_t, Floats> bytes;
  const std::size_t lanes = hn::Lanes(floats);
  const auto load = [&](const std::uint8_t* levels) HWY_ATTR {
    return hn::ConvertTo(floats, hn::PromoteTo(integers, hn::LoadU(bytes, levels)));
  };
  while (start < mixed.size() && lanes <= mixed.size() - start) {
    // At a row's end the two overlap.
    const std::size_t gap = HWY_MIN(lanes, mixed.size() - start - lanes);
    auto left = hn::Zero(floats);
    auto right = hn::Zero(floats);
    for (std::size_t row = 0; row < weights.size(); ++row) {
      const std::uint8_t* levels = rows + row * mixed.size() + start;
      left = hn::MulAdd(hn::Set(floats, weights[row]), load(levels), left);
      right = hn::MulAdd(hn::Set(floats, weights[row]), load(levels + gap), right);
    }
    hn::StoreU(hn::DemoteTo(bytes, hn::NearestInt(left)), bytes, &mixed[start]);
    hn::StoreU(hn::DemoteTo(bytes, hn::NearestInt(right)), bytes, &mixed[start + gap]);
    start += gap + lanes;
  }
  return start;
}

void mix(const std::uint8_t* rows, std::span<const float> weights, std::span<std::uint8_t> mixed) {
  const std::size_t rest = mix_from(0, hn::ScalableTag<float>(), rows, weights, mixed);
  mix_from(rest, hn::CappedTag<float, 1>(), rows, weights, mixed);
}

}  // namespace shoebox::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shoebox {

HWY_EXPORT(mix);

void mix_rows(const std::uint8_t* rows, std::span<const float> weights,
              std::span<std::uint8_t> mixed) {
  HWY_DYNAMIC_DISPATCH(mix)(rows, weights, mixed);
}

}  // namespace shoebox
#endif
