#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace shoebox {

/// The first character of UTF-8 that is not empty.
inline std::string_view first_character(std::string_view text) {
  const auto starts_one = [](unsigned char byte) { return (byte & 0xc0) != 0x80; };
  return {text.begin(), std::find_if(text.begin() + 1, text.end(), starts_one)};
}

}  // namespace shoebox
