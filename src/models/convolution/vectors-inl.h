// Shared by the kernels. Highway includes it once for each instruction set, after highway.h.
#if defined(SHOEBOX_CONVOLUTION_VECTORS) == defined(HWY_TARGET_TOGGLE)
#ifdef SHOEBOX_CONVOLUTION_VECTORS
#undef SHOEBOX_CONVOLUTION_VECTORS
#else
#define SHOEBOX_CONVOLUTION_VECTORS
#endif

#include <hwy/highway.h>

#include "models/convolution/layers.h"

HWY_BEFORE_NAMESPACE();
namespace shoebox::convolution::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, channel_multiple>;
using Vector = hn::Vec<Floats>;
constexpr Floats floats;
constexpr int lanes = hn::MaxLanes(floats);

/// At most `count` values, and zeros after them.
HWY_INLINE Vector load_some(const float* from, std::ptrdiff_t count) {
  return count >= lanes ? hn::LoadU(floats, from) : hn::LoadN(floats, from, count);
}

HWY_INLINE void store_some(Vector values, float* to, std::ptrdiff_t count) {
  if (count >= lanes) {
    hn::StoreU(values, floats, to);
  } else {
    hn::StoreN(values, floats, to, count);
  }
}

/// Quicker than memcpy() for the few dozen values of a pixel.
HWY_INLINE void copy_floats(const float* from, int count, float* to) {
  for (int at = 0; at < count; at += lanes) {
    store_some(load_some(from + at, count - at), to + at, count - at);
  }
}

}  // namespace shoebox::convolution::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
