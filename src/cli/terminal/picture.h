#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace shoebox::cli {

struct Picture {
  int width = 0;
  int height = 0;
  /// Three bytes a pixel, row by row.
  std::vector<std::uint8_t> pixels;
};

/// JPEG thumbnails side by side, each fitted into a square cell. One that is empty or cannot be
/// decoded leaves its cell blank.
Picture strip_of(std::span<const std::string> thumbnails, int cell_side);

std::string encode_jpeg(const Picture& picture);

}  // namespace shoebox::cli
