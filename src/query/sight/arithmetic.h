#pragma once

#include <cmath>
#include <cstddef>
#include <span>

#include "models/arithmetic/rows.h"
#include "perceive/embedder.h"

namespace shoebox::sight {

using shoebox::dot;

inline void add_scaled(Embedding& sum, float weight, std::span<const float> term) {
  for (std::size_t index = 0; index < sum.size(); ++index) {
    sum[index] += weight * term[index];
  }
}

inline Embedding difference(Embedding from, std::span<const float> taken) {
  add_scaled(from, -1, taken);
  return from;
}

/// A vector of zeros stays as it is.
inline Embedding with_unit_length(Embedding vector) {
  if (const float length = std::sqrt(dot(vector, vector)); length > 0) {
    for (float& value : vector) {
      value /= length;
    }
  }
  return vector;
}

/// `vectors` must not be empty.
inline Embedding mean_of(std::span<const Embedding> vectors) {
  Embedding mean(vectors.front().size());
  for (const Embedding& vector : vectors) {
    add_scaled(mean, 1.0F / static_cast<float>(vectors.size()), vector);
  }
  return mean;
}

}  // namespace shoebox::sight
