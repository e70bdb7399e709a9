#pragma once

#include <array>
#include <compare>
#include <cstdint>

namespace shoebox {

/// XXH3-128 of all of a file's bytes, in its canonical (big-endian) form.
struct ContentHash {
  std::array<std::uint8_t, 16> bytes{};

  auto operator<=>(const ContentHash&) const = default;
};

}  // namespace shoebox
