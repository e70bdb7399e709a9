#pragma once

#include <array>

#include "records/file_facts.h"

namespace shoebox {

/// In pixels, from the picture's top left corner.
struct Point {
  double across = 0;
  double down = 0;
};

/// As they appear from left to right: the eyes, the tip of the nose, the corners of the mouth.
using Landmarks = std::array<Point, 5>;

struct Detection {
  /// In pixels. It may reach beyond the picture.
  Box box;
  Landmarks landmarks;
  /// From 0 to 1.
  double score = 0;
};

/// The detector sees up to this many samples a side.
inline constexpr int window_side = 640;

/// A square part of a picture. What lies beyond the picture is black.
struct Window {
  Point corner;
  /// Pixels for each sample.
  double step = 1;
};

}  // namespace shoebox
