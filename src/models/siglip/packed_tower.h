#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "models/siglip/encoder.h"

namespace shoebox {

/// Raise this with any change to what is packed, its order or its rounding.
inline constexpr int pack_version = 1;

struct TowerRecipe {
  /// What the user is told while the tower is packed.
  std::string step;
  EncoderConfig config;
  /// The row counts of the passes that will run it.
  std::vector<std::size_t> pass_rows;
  /// Packs what the tower has besides its encoder.
  std::function<void(const Safetensors&, PackWriter&)> pack_rest;
};

/// A tower's weights, mapped from the model cache.
struct PackedTower {
  MappedFile file;
  const IntegerArithmetic* arithmetic;
  std::vector<EncoderLayer> layers;
  /// Reads what `pack_rest` wrote.
  PackReader rest;
};

/// Uses the first of `candidates` that has a sound file in the cache, or that passes its checks on
/// this processor; then the tower is packed for it.
PackedTower open_tower(const Checkpoint& checkpoint, const TowerRecipe& recipe,
                       std::span<const IntegerArithmetic* const> candidates,
                       const ModelSettings& settings);

}  // namespace shoebox
