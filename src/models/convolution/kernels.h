#pragma once

#include <cstddef>
#include <span>

#include "models/convolution/layers.h"

// The arithmetic of each layer, in the widest vectors that the processor has. The maps' shapes must
// suit the layer, and a result may not overlap a source.
namespace shoebox::convolution {

/// Each window of the source is rounded to bytes with a scale of its own. `addend` has the
/// result's shape, or is null.
void convolve(const Convolution& layer, const FeatureMap& source, const float* addend,
              const FeatureMap& result);

/// The channels are a multiple of `channel_multiple`.
void filter(const Depthwise& layer, const FeatureMap& source, const FeatureMap& result);

void pool(const MaxPool& layer, const FeatureMap& source, const FeatureMap& result);

void average(const FeatureMap& source, const FeatureMap& result);

void multiply(const Gate& layer, const FeatureMap& source, const float* gate,
              const FeatureMap& result);

// These enlarge their sources to the result's size.
void add(const FeatureMap& first, const FeatureMap& second, const FeatureMap& result);
void join(std::span<const FeatureMap> sources, const FeatureMap& result);

void unfold(const FeatureMap& source, const FeatureMap& result);

struct Guess {
  std::size_t best = 0;
  float chance = 0;
};

/// The first of the highest scores, and its share of their softmax.
Guess best_of(std::span<const float> scores);

}  // namespace shoebox::convolution
