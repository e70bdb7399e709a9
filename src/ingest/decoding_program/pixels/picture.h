#pragma once

#include "ingest/decoding_program/orientation.h"
#include "records/picture.h"

namespace shoebox {

inline constexpr int thumbnail_side = 384;

/// The sizes of what will be made from a decode, as in DecodeRequest.
struct Needs {
  int square_side = 0;
  int picture_side = 0;

  /// Falling a little short often lets a JPEG be decoded at half the scale.
  [[nodiscard]] int least_picture_side() const { return picture_side * 3 / 4; }
};

/// The whole picture's size in that of its reduction. It is not quite 1 when shrinking by a whole
/// number has dropped or padded an edge.
struct Coverage {
  double across = 1;
  double down = 1;
};

/// A file's one decode: small, but with enough detail for all that is made from it.
struct Reduction {
  /// Not yet turned, and perhaps reduced more one way than the other.
  Picture picture;
  Coverage extent;
  /// At full size.
  Shape shape;
  /// Some of the pixels were missing or wrong.
  bool is_damaged = false;
};

/// How many pixels a side of `length` keeps in a reduction.
int reduced_length(int length, int other_length, Needs needs);

/// Bilinear, with the filter widened when shrinking, as in Pillow, which the models were trained
/// on.
Picture resized(const Reduction& reduction, int width, int height);

Picture turned(Picture picture, Turn turn);

}  // namespace shoebox
