#include "models/convolution/kernels.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/convolution/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "models/convolution/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoebox::convolution::HWY_NAMESPACE {
namespace {

/// The places of a window that lie within the map, along one side.
struct Reach {
  Reach(const Sweep& sweep, int stop, int length)
      : start(sweep.start(stop)),
        first(std::max(0, -start)),
        end(std::min(sweep.size, length - start)) {}

  /// Of the window, in the map.
  int start;
  int first;
  int end;
};

/// Neighbouring pixels share each load of weights. They must all have the same reach.
template <int Pixels>
HWY_INLINE void filter_pixels(const Depthwise& layer, const FeatureMap& source, Reach down,
                              Reach across, float* result) {
  const std::ptrdiff_t channels = source.channels;
  const std::ptrdiff_t pitch = layer.window.across.stride * channels;
  const std::ptrdiff_t line_of_values = source.width * channels;
  const std::ptrdiff_t line_of_weights = layer.window.across.size * channels;
  const std::ptrdiff_t covered = (across.end - across.first) * channels;
  const float* const values = source.at(down.start + down.first, across.start + across.first);
  const float* const weights =
      &layer.weights[down.first * line_of_weights + across.first * channels];
  for (std::ptrdiff_t channel = 0; channel < channels; channel += lanes) {
    Vector sums[Pixels];
    HWY_UNROLL(8)
    for (Vector& sum : sums) {
      sum = hn::Load(floats, &layer.bias[channel]);
    }
    for (int line = 0; line < down.end - down.first; ++line) {
      for (std::ptrdiff_t at = channel; at < covered; at += channels) {
        const Vector weight = hn::Load(floats, weights + line * line_of_weights + at);
        const float* const first = values + line * line_of_values + at;
        HWY_UNROLL(8)
        for (int pixel = 0; pixel < Pixels; ++pixel) {
          sums[pixel] = hn::MulAdd(hn::LoadU(floats, first + pixel * pitch), weight, sums[pixel]);
        }
      }
    }
    HWY_UNROLL(8)
    for (int pixel = 0; pixel < Pixels; ++pixel) {
      hn::StoreU(sums[pixel], floats, result + pixel * channels + channel);
    }
  }
}

void filter_map(const Depthwise& layer, FeatureMap source, FeatureMap result) {
  constexpr int together = 4;
  const Sweep& sweep = layer.window.across;
  for (int row = 0; row < result.height; ++row) {
    const Reach down(layer.window.down, row, source.height);
    for (int column = 0; column < result.width;) {
      const Reach across(sweep, column, source.width);
      if (across.first == 0 && sweep.start(column + together - 1) + sweep.size <= source.width) {
        filter_pixels<together>(layer, source, down, across, result.at(row, column));
        column += together;
      } else {
        filter_pixels<1>(layer, source, down, across, result.at(row, column));
        ++column;
      }
    }
  }
}

HWY_INLINE void pool_pixel(const FeatureMap& source, Reach down, Reach across, float* result) {
  for (int channel = 0; channel < source.channels; channel += lanes) {
    const int count = source.channels - channel;
    Vector highest = hn::Set(floats, hwy::LowestValue<float>());
    for (int row = down.start + down.first; row < down.start + down.end; ++row) {
      for (int place = across.first; place < across.end; ++place) {
        highest =
            hn::Max(highest, load_some(source.at(row, across.start + place) + channel, count));
      }
    }
    store_some(highest, result + channel, count);
  }
}

void pool_map(const MaxPool& layer, FeatureMap source, FeatureMap result) {
  for (int row = 0; row < result.height; ++row) {
    const Reach down(layer.window.down, row, source.height);
    for (int column = 0; column < result.width; ++column) {
      pool_pixel(source, down, Reach(layer.window.across, column, source.width),
                 result.at(row, column));
    }
  }
}

void average_map(FeatureMap source, FeatureMap result) {
  // Few enough to stay in the nearest cache while each vector of channels takes its turn.
  constexpr std::size_t stretch = 16;
  const Vector share = hn::Set(floats, 1.0F / source.pixels());
  std::fill_n(result.values, source.channels, 0.0F);
  for (std::size_t first = 0; first < source.pixels(); first += stretch) {
    const std::size_t end = std::min(first + stretch, source.pixels());
    for (int channel = 0; channel < source.channels; channel += lanes) {
      const int count = source.channels - channel;
      Vector sum = hn::Zero(floats);
      for (std::size_t pixel = first; pixel < end; ++pixel) {
        sum = hn::Add(sum, load_some(source.values + pixel * source.channels + channel, count));
      }
      float* const mean = result.values + channel;
      store_some(hn::MulAdd(sum, share, load_some(mean, count)), mean, count);
    }
  }
}

void multiply_map(Gate layer, FeatureMap source, const float* gate, FeatureMap result) {
  const Vector added = hn::Set(floats, layer.added);
  for (std::size_t first = 0; first < source.size(); first += source.channels) {
    for (int channel = 0; channel < source.channels; channel += lanes) {
      const int count = source.channels - channel;
      store_some(hn::Mul(load_some(source.values + first + channel, count),
                         hn::Add(load_some(gate + channel, count), added)),
                 result.values + first + channel, count);
    }
  }
}

/// Walks along one row of a map as though it were enlarged to another's size.
class EnlargedRow {
 public:
  EnlargedRow(const FeatureMap& source, const FeatureMap& result, int row)
      : enlargement_(result.width / source.width),
        channels_(source.channels),
        pixel_(source.at(row / enlargement_, 0)) {}

  const float* next() {
    if (repeats_++ == enlargement_) {
      repeats_ = 1;
      pixel_ += channels_;
    }
    return pixel_;
  }

 private:
  int enlargement_;
  int channels_;
  const float* pixel_;
  int repeats_ = 0;
};

void add_maps(FeatureMap first, FeatureMap second, FeatureMap result) {
  for (int row = 0; row < result.height; ++row) {
    EnlargedRow firsts(first, result, row);
    EnlargedRow seconds(second, result, row);
    for (int column = 0; column < result.width; ++column) {
      const float* const one = firsts.next();
      const float* const other = seconds.next();
      for (int channel = 0; channel < result.channels; channel += lanes) {
        const int count = result.channels - channel;
        store_some(hn::Add(load_some(one + channel, count), load_some(other + channel, count)),
                   result.at(row, column) + channel, count);
      }
    }
  }
}

void join_maps(std::span<const FeatureMap> sources, FeatureMap result) {
  for (int row = 0; row < result.height; ++row) {
    int channel = 0;
    for (const FeatureMap source : sources) {
      EnlargedRow pixels(source, result, row);
      for (int column = 0; column < result.width; ++column) {
        copy_floats(pixels.next(), source.channels, result.at(row, column) + channel);
      }
      channel += source.channels;
    }
  }
}

void unfold_map(FeatureMap source, FeatureMap result) {
  const int side = result.width / source.width;
  const int line = side * result.channels;
  for (int row = 0; row < result.height; ++row) {
    const float* const first = source.at(row / side, 0) + row % side * line;
    for (int column = 0; column < source.width; ++column) {
      copy_floats(first + column * source.channels, line, result.at(row, column * side));
    }
  }
}

Guess best_of_scores(std::span<const float> scores) {
  // A score this far behind has a millionth of the best one's chance.
  constexpr float negligible = 14;
  const std::size_t in_vectors = scores.size() / lanes * lanes;
  Vector highest = hn::Set(floats, scores.front());
  for (std::size_t at = 0; at < in_vectors; at += lanes) {
    highest = hn::Max(highest, hn::LoadU(floats, &scores[at]));
  }
  float peak = hn::ReduceMax(floats, highest);
  for (const float score : scores.subspan(in_vectors)) {
    peak = std::max(peak, score);
  }
  const Vector threshold = hn::Set(floats, peak - negligible);
  std::size_t best = 0;
  float total = 0;
  for (std::size_t at = 0; at < scores.size(); at += lanes) {
    if (at < in_vectors && hn::AllTrue(floats, hn::Lt(hn::LoadU(floats, &scores[at]), threshold))) {
      continue;
    }
    for (std::size_t index = at; index < std::min(at + lanes, scores.size()); ++index) {
      total += scores[index] < peak - negligible ? 0 : std::exp(scores[index] - peak);
      best = scores[index] > scores[best] ? index : best;
    }
  }
  return {.best = best, .chance = 1 / total};
}

}  // namespace
}  // namespace shoebox::convolution::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shoebox::convolution {

HWY_EXPORT(filter_map);
HWY_EXPORT(pool_map);
HWY_EXPORT(average_map);
HWY_EXPORT(multiply_map);
HWY_EXPORT(add_maps);
HWY_EXPORT(join_maps);
HWY_EXPORT(unfold_map);
HWY_EXPORT(best_of_scores);

void filter(const Depthwise& layer, const FeatureMap& source, const FeatureMap& result) {
  HWY_DYNAMIC_DISPATCH(filter_map)(layer, source, result);
}

void pool(const MaxPool& layer, const FeatureMap& source, const FeatureMap& result) {
  HWY_DYNAMIC_DISPATCH(pool_map)(layer, source, result);
}

void average(const FeatureMap& source, const FeatureMap& result) {
  HWY_DYNAMIC_DISPATCH(average_map)(source, result);
}

void multiply(const Gate& layer, const FeatureMap& source, const float* gate,
              const FeatureMap& result) {
  HWY_DYNAMIC_DISPATCH(multiply_map)(layer, source, gate, result);
}

void add(const FeatureMap& first, const FeatureMap& second, const FeatureMap& result) {
  HWY_DYNAMIC_DISPATCH(add_maps)(first, second, result);
}

void join(std::span<const FeatureMap> sources, const FeatureMap& result) {
  HWY_DYNAMIC_DISPATCH(join_maps)(sources, result);
}

void unfold(const FeatureMap& source, const FeatureMap& result) {
  HWY_DYNAMIC_DISPATCH(unfold_map)(source, result);
}

Guess best_of(std::span<const float> scores) {
  return HWY_DYNAMIC_DISPATCH(best_of_scores)(scores);
}

}  // namespace shoebox::convolution
#endif
