#pragma once

#include <array>
#include <cstddef>

#include "models/embedding/config_file.h"

namespace shoebox {

/// The decoder makes no larger square.
inline constexpr std::size_t max_picture_side = 1024;

/// How a model's pictures were prepared in training.
struct PictureRecipe {
  std::size_t side = 224;
  /// The middle is cut out. Otherwise the whole picture is squashed.
  bool crops = false;
  /// A level from 0 to 255 goes in as (level − mean) / deviation, for red, green and blue.
  std::array<float, 3> mean{127.5, 127.5, 127.5};
  std::array<float, 3> deviation{127.5, 127.5, 127.5};

  bool operator==(const PictureRecipe&) const = default;
};

/// From `preprocessor_config.json`, as `transformers` writes it.
PictureRecipe read_transformers_recipe(const ConfigFile& config, bool is_siglip);

/// From `preprocess_cfg.json`, as OpenCLIP and Immich write it.
PictureRecipe read_open_clip_recipe(const ConfigFile& config);

}  // namespace shoebox
