#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace shoebox {

/// Pictures as points in the space that they share with phrases. They are stored with one byte a
/// dimension, so their lengths are near 1 and not exactly 1.
struct PhotoVectors {
  /// The photo of each row.
  std::vector<std::int64_t> photos;
  /// Row by row.
  std::vector<float> values;
  /// Zero until a picture has been looked at.
  std::size_t dimensions = 0;
  /// Vectors of different models cannot be compared.
  std::string model;
};

}  // namespace shoebox
