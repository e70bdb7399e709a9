#include "models/embedding/picture_recipe.h"

#include <cmath>

#include <fmt/format.h>

namespace shoebox {
namespace {

using Colours = std::array<float, 3>;

constexpr float full_level = 255;
// What both libraries assume, unless the model is SigLIP.
constexpr Colours clip_mean{0.48145466F, 0.4578275F, 0.40821073F};
constexpr Colours clip_deviation{0.26862954F, 0.26130258F, 0.27577711F};
constexpr Colours halves{0.5F, 0.5F, 0.5F};

/// One number may stand for all three. `unit` is the level that counts as 1.
Colours read_levels(const ConfigFile& config, const std::string& key, Colours levels, float unit) {
  for (std::size_t colour = 0; colour < levels.size(); ++colour) {
    const std::string own = config.has(key + "/0") ? fmt::format("{}/{}", key, colour) : key;
    levels.at(colour) = unit * static_cast<float>(config.number(own, levels.at(colour)));
  }
  return levels;
}

PictureRecipe checked(const PictureRecipe& recipe, const ConfigFile& config) {
  config.require(recipe.side <= max_picture_side,
                 fmt::format("its pictures are over {} pixels a side", max_picture_side));
  for (const float deviation : recipe.deviation) {
    config.require(std::isnormal(deviation), "its standard deviation of colours is zero");
  }
  return recipe;
}

}  // namespace

PictureRecipe read_transformers_recipe(const ConfigFile& config, bool is_siglip) {
  const bool keeps_shape = config.has("/size/shortest_edge");
  const bool is_cut = config.flag("/do_center_crop", !is_siglip);
  const std::size_t resized = config.size(keeps_shape ? "/size/shortest_edge" : "/size", 224);
  const float unit = config.flag("/do_rescale", true)
                         ? static_cast<float>(1 / config.number("/rescale_factor", 1 / 255.0))
                         : 1;
  PictureRecipe recipe{.side = is_cut ? config.size("/crop_size", resized) : resized,
                       .crops = keeps_shape || (is_cut && !config.has("/size/height")),
                       .mean = {},
                       .deviation = {unit, unit, unit}};
  if (config.flag("/do_normalize", true)) {
    recipe.mean = read_levels(config, "/image_mean", is_siglip ? halves : clip_mean, unit);
    recipe.deviation = read_levels(config, "/image_std", is_siglip ? halves : clip_deviation, unit);
  }
  return checked(recipe, config);
}

PictureRecipe read_open_clip_recipe(const ConfigFile& config) {
  const std::string mode = config.text("/resize_mode", "shortest");
  config.require(mode == "shortest" || mode == "squash", "resize_mode is not shortest or squash");
  return checked({.side = config.size("/size", 224),
                  .crops = mode == "shortest",
                  .mean = read_levels(config, "/mean", clip_mean, full_level),
                  .deviation = read_levels(config, "/std", clip_deviation, full_level)},
                 config);
}

}  // namespace shoebox
