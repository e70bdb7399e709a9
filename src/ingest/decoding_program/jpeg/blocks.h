#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "ingest/decoding_program/jpeg/codes.h"
#include "ingest/decoding_program/jpeg/scan.h"

namespace shoebox::jpeg {

/// Turns the coded blocks of one component into few pixels each: the means of equal parts of the
/// block. There is no inverse transform. Each coefficient is added to the pixels as it is decoded,
/// which the processor does while it waits for the next look-up.
struct BlockReader {
  /// A block gives `columns` x `rows` pixels. Each is 1, 2, 4 or 8, and at most twice the other.
  BlockReader(const Component& component, int columns, int rows);

  /// Writes the next block's pixels, in rows that are `stride` apart. False for bits that are no
  /// block.
  bool read(BitReader& bits, std::uint8_t* pixels, std::size_t stride) {
    return kernel(*this, bits, pixels, stride);
  }

  using Kernel = bool (*)(BlockReader&, BitReader&, std::uint8_t*, std::size_t);

  /// Patterns are padded to the narrowest vector.
  static constexpr int shortest_pattern = 4;

  Code dc_code;
  Code ac_code;
  PairTable pairs;
  /// For each coefficient, in zigzag order, what one step of it adds to each pixel.
  std::vector<float> patterns;
  /// The last block's first coefficient, from which the next one's is coded.
  std::int16_t last_dc = 0;
  Kernel kernel;
};

/// Reads and writes up to this many pixels beyond the count.
inline constexpr std::size_t colour_overrun = 16;

/// From rows of Y, Cb and Cr to three bytes a pixel.
void convert_to_rgb(const std::array<const std::uint8_t*, 3>& rows, std::size_t count,
                    std::uint8_t* rgb);

}  // namespace shoebox::jpeg
