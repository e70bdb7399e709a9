#include "ingest/decoding_program/orientation.h"

namespace shoebox {

Turn turn_of(int orientation) {
  if (orientation < 1 || orientation > 8) {
    return {};
  }
  // Each half of the eight goes: as it is, mirrored, turned half round, flipped.
  const int step = (orientation - 1) % 4;
  return {.swaps_axes = orientation > 4,
          .mirrors_left_right = step == 1 || step == 2,
          .mirrors_top_bottom = step >= 2};
}

Box turned(Box box, Turn turn) {
  if (turn.swaps_axes) {
    box = {.left = box.top, .top = box.left, .width = box.height, .height = box.width};
  }
  if (turn.mirrors_left_right) {
    box.left = 1 - box.left - box.width;
  }
  if (turn.mirrors_top_bottom) {
    box.top = 1 - box.top - box.height;
  }
  return box;
}

}  // namespace shoebox
