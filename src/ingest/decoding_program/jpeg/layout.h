#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace shoebox::jpeg {

inline constexpr int block_side = 8;
inline constexpr int block_size = block_side * block_side;
inline constexpr int longest_code = 16;
inline constexpr int most_symbols = 256;

/// A Huffman code, as the file states it. In a Layout, its codes fit their lengths.
struct CodeLengths {
  /// How many codes have one bit, two bits, and so on.
  std::string_view counts;
  /// In the order of their codes.
  std::string_view symbols;
};

struct Component {
  /// How many of its blocks are in each unit.
  int blocks_across = 1;
  int blocks_down = 1;
  /// The step of each coefficient, in the file's zigzag order.
  std::string_view steps;
  CodeLengths dc_code;
  CodeLengths ac_code;
};

/// What the headers of a JPEG say. Its views point into the file's bytes.
struct Layout {
  int width = 0;
  int height = 0;
  /// Y, Cb and Cr. A unit, which the standard calls an MCU, has one block of each of the last two.
  std::array<Component, 3> components;
  /// Zero when the scan never restarts.
  int units_between_restarts = 0;
  /// From the first coded byte to the end of the file.
  std::string_view scan;
};

/// Empty unless it is what cameras write: sequential, Huffman-coded, 8-bit YCbCr in one scan, with
/// colour at the full or half resolution.
std::optional<Layout> read_layout(std::string_view file);

}  // namespace shoebox::jpeg
