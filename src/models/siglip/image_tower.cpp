#include "models/siglip/image_tower.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "models/plugins/onednn_plugin.h"
#include "models/plugins/plugin.h"

namespace shoebox {
namespace {

constexpr std::size_t colours = 3;

std::size_t patch_values(std::size_t patch_side) {
  return patch_side * patch_side * colours;
}

void pack_patches(const Safetensors& source, const Checkpoint& checkpoint, PackWriter& writer) {
  const std::string name = "vision_model.embeddings.";
  const std::size_t width = checkpoint.image.width;
  const std::size_t side = checkpoint.patch_side;
  const auto planar = source.read(name + "patch_embedding.weight", {width, colours, side, side});
  std::vector<float> interleaved(planar.size());
  for (std::size_t value = 0; value < patch_values(side); ++value) {
    const std::size_t place = value % colours * side * side + value / colours;
    for (std::size_t output = 0; output < width; ++output) {
      interleaved[value * width + output] = planar[output * patch_values(side) + place];
    }
  }
  writer.add(interleaved);

  const auto bias = source.read(name + "patch_embedding.bias", {width});
  auto positions =
      source.read(name + "position_embedding.weight", {checkpoint.image.tokens, width});
  for (std::size_t token = 0; token < checkpoint.image.tokens; ++token) {
    add_to(row_of(positions, token, width), bias);
  }
  writer.add(positions);
}

/// The keys' bias is left out: it adds the same to every score of a head.
std::vector<float> fold_probes(std::span<const float> query, std::span<const float> key_weights,
                               const EncoderConfig& config) {
  const std::size_t head_width = config.width / config.heads;
  std::vector<float> probes(config.heads * config.width);
  for (std::size_t key = 0; key < config.width; ++key) {
    const auto probe = row_of(probes, key / head_width, config.width);
    for (std::size_t input = 0; input < config.width; ++input) {
      probe[input] += query[key] * key_weights[key * config.width + input];
    }
  }
  return probes;
}

void pack_head(const Safetensors& source, const EncoderConfig& config, PackWriter& writer) {
  const std::string name = "vision_model.head.";
  const std::size_t width = config.width;
  const std::size_t joined = projections_per_token * width;
  const auto weights = source.read(name + "attention.in_proj_weight", {joined, width});
  const auto bias = source.read(name + "attention.in_proj_bias", {joined});
  std::vector<float> query(width);
  apply_linear({weights, bias}, source.read(name + "probe", {1, 1, width}), query);

  writer.add(fold_probes(query, row_of(weights, 1, width * width), config));
  writer.add(row_of(weights, 2, width * width));
  writer.add(row_of(bias, 2, width));
  pack_float_linear(load_linear(source, name + "attention.out_proj", width, width), writer);
  pack_layer_norm(source, name + "layernorm", width, writer);
  pack_float_linear(load_expansion(source, name, config), writer);
  pack_float_linear(load_contraction(source, name, config), writer);
}

PoolingHead read_head(PackReader& reader, const EncoderConfig& config) {
  return {.probes = reader.next<float>(),
          .values = read_float_linear(reader),
          .attention_output = read_float_linear(reader),
          .hidden_norm = read_layer_norm(reader, config.epsilon),
          .expansion = read_float_linear(reader),
          .contraction = read_float_linear(reader)};
}

TowerRecipe image_recipe(const Checkpoint& checkpoint) {
  return {.step = "Preparing the model for pictures",
          .config = checkpoint.image,
          .pass_rows = {checkpoint.image.tokens},
          .pack_rest = [&checkpoint](const Safetensors& source, PackWriter& writer) {
            pack_patches(source, checkpoint, writer);
            pack_layer_norm(source, "vision_model.post_layernorm", checkpoint.image.width, writer);
            pack_head(source, checkpoint.image, writer);
          }};
}

}  // namespace

ImageTower::ImageTower(const Checkpoint& checkpoint,
                       std::span<const IntegerArithmetic* const> candidates,
                       const ModelSettings& settings)
    : config(checkpoint.image),
      picture_side(checkpoint.picture_side),
      patch_side(checkpoint.patch_side),
      packed(open_tower(checkpoint, image_recipe(checkpoint), candidates, settings)),
      patch_weights(packed.rest.next<float>()),
      positions(packed.rest.next<float>()),
      final_norm(read_layer_norm(packed.rest, config.epsilon)),
      head(read_head(packed.rest, config)) {}

ImagePass::ImagePass(const ImageTower& tower)
    : tower_(tower),
      encoder_(tower.config, *tower.packed.arithmetic, tower.config.tokens),
      patches_(tower.config.tokens * patch_values(tower.patch_side)),
      states_(tower.config.tokens * tower.config.width),
      projections_(projections_per_token * states_.size()),
      scores_(tower.config.heads * padded_length(tower.config.tokens)),
      averages_(tower.config.heads * tower.config.width),
      token_(tower.config.width),
      hidden_(tower.config.hidden_width) {
  const auto& one_dnn = plugin<OneDnnPlugin>();
  const EncoderConfig& config = tower.config;
  const std::size_t values = patch_values(tower.patch_side);
  patching_ = one_dnn.float_product({.shape = {config.tokens, values, config.width},
                                     .left_stride = values,
                                     .right_stride = config.width,
                                     .result_stride = config.width});
  scoring_ = one_dnn.float_product({.shape = {config.heads, config.width, config.tokens},
                                    .left_stride = config.width,
                                    .right_stride = config.width,
                                    .right_is_transposed = true,
                                    .result_stride = padded_length(config.tokens)});
  averaging_ = one_dnn.float_product({.shape = {config.heads, config.tokens, config.width},
                                      .left_stride = padded_length(config.tokens),
                                      .right_stride = config.width,
                                      .result_stride = config.width});
}

std::vector<float> ImagePass::run(std::span<const std::uint8_t> pixels) {
  if (pixels.size() != tower_.picture_side * tower_.picture_side * colours) {
    throw Error(ErrorKind::bad_input,
                fmt::format("The model cannot take a picture of {} bytes. Give it RGB, {} pixels "
                            "a side.",
                            pixels.size(), tower_.picture_side));
  }
  embed_patches(pixels);
  for (const EncoderLayer& layer : tower_.packed.layers) {
    encoder_.project(layer, 0, states_, projections_);
    encoder_.update(layer, 0, projections_, states_);
  }
  for (std::size_t token = 0; token < tower_.config.tokens; ++token) {
    const auto state = row_of(states_, token, tower_.config.width);
    normalize(state, tower_.final_norm, state);
  }
  return pool();
}

void ImagePass::embed_patches(std::span<const std::uint8_t> pixels) {
  const std::size_t side = tower_.patch_side;
  const std::size_t across = tower_.picture_side / side;
  const auto to_plus_or_minus_one = [](std::uint8_t level) { return level * (2.0F / 255) - 1; };
  auto next = patches_.begin();
  for (std::size_t patch = 0; patch < tower_.config.tokens; ++patch) {
    for (std::size_t line = 0; line < side; ++line) {
      const std::size_t first =
          (patch / across * side + line) * tower_.picture_side + patch % across * side;
      const auto levels = pixels.subspan(first * colours, side * colours);
      next = std::ranges::transform(levels, next, to_plus_or_minus_one).out;
    }
  }
  patching_->run(patches_.data(), tower_.patch_weights.data(), states_.data());
  add_to(states_, tower_.positions);
}

std::vector<float> ImagePass::pool() {
  const EncoderConfig& config = tower_.config;
  const PoolingHead& weights = tower_.head;
  const std::size_t head_width = config.width / config.heads;
  const float scale = 1 / std::sqrt(static_cast<float>(head_width));

  scoring_->run(weights.probes.data(), states_.data(), scores_.data());
  for (std::size_t head = 0; head < config.heads; ++head) {
    softmax(row_of(scores_, head, padded_length(config.tokens)), config.tokens, scale);
  }
  averaging_->run(scores_.data(), states_.data(), averages_.data());
  for (std::size_t head = 0; head < config.heads; ++head) {
    const FloatLinear values{row_of(weights.values.weights, head, head_width * config.width),
                             row_of(weights.values.bias, head, head_width)};
    apply_linear(values, row_of(averages_, head, config.width), row_of(token_, head, head_width));
  }

  std::vector<float> pooled(config.width);
  apply_linear(weights.attention_output, token_, pooled);
  normalize(pooled, weights.hidden_norm, token_);
  apply_linear(weights.expansion, token_, hidden_);
  gelu(hidden_);
  apply_linear(weights.contraction, hidden_, token_);
  add_to(pooled, token_);
  return pooled;
}

}  // namespace shoebox
