#pragma once

#include "records/file_facts.h"

namespace shoebox {

/// What makes stored pixels upright: first swap the axes, then mirror.
struct Turn {
  bool swaps_axes = false;
  bool mirrors_left_right = false;
  bool mirrors_top_bottom = false;

  bool operator==(const Turn&) const = default;
};

/// For an EXIF orientation. Values other than 1 to 8 mean upright.
Turn turn_of(int orientation);

Box turned(Box box, Turn turn);

/// The size of the stored pixels, and how the file says to turn them.
struct Shape {
  int width = 0;
  int height = 0;
  Turn turn;
};

}  // namespace shoebox
