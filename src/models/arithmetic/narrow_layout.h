#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "models/arithmetic/products.h"

/// How the narrow arithmetic packs weights: for every sixteen outputs, a Panel and then one Block
/// for every `block_length` inputs.
namespace shoebox::narrow {

inline constexpr std::size_t panel_width = 16;
inline constexpr std::size_t group_length = 4;

/// The weights of four inputs, for each output of a panel.
using Group = std::array<std::array<std::int8_t, group_length>, panel_width>;

struct Block {
  /// What the two 16-bit sums of each output start from: minus what the activations' zero point
  /// will add, modulo 2^16. A sum may wrap around on its way, but ends on its true value.
  std::array<std::array<std::int16_t, 2>, panel_width> starts;
  std::array<Group, block_length / group_length> groups;
};

struct Panel {
  /// What the 32-bit sums start from: all that the blocks' starts take away.
  std::array<std::int32_t, panel_width> starts;
};

constexpr std::size_t panel_bytes(std::size_t inputs) {
  return sizeof(Panel) + inputs / block_length * sizeof(Block);
}

}  // namespace shoebox::narrow
