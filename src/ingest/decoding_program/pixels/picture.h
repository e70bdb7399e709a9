#pragma once

#include <cstdint>
#include <vector>

#include "ingest/decoding_program/orientation.h"

namespace shoebox {

inline constexpr int thumbnail_side = 384;

/// sRGB, three bytes a pixel, row by row.
struct Picture {
  static constexpr int channels = 3;

  Picture() = default;
  Picture(int columns, int rows) : width(columns), height(rows), bytes(row_bytes() * rows) {}

  [[nodiscard]] std::size_t row_bytes() const { return static_cast<std::size_t>(width) * channels; }

  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> bytes;
};

/// The whole picture's size in that of its reduction. It is not quite 1 when shrinking by a whole
/// number has dropped or padded an edge.
struct Extent {
  double across = 1;
  double down = 1;
};

/// A file's one decode: small, but with enough detail for all that is made from it.
struct Reduction {
  /// Not yet turned, and perhaps reduced more one way than the other.
  Picture picture;
  Extent extent;
  /// At full size.
  Shape shape;
  /// Some of the pixels were missing or wrong.
  bool is_damaged = false;
};

/// How many pixels a side of `length` keeps in a reduction, for a square of `square_side`.
int reduced_length(int length, int square_side);

/// Bilinear, with the filter widened when shrinking, as in Pillow, which the models were trained
/// on.
Picture resized(const Reduction& reduction, int width, int height);

Picture turned(const Picture& picture, Turn turn);

}  // namespace shoebox
