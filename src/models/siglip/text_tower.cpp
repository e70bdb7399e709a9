#include "models/siglip/text_tower.h"

#include <algorithm>

#include "base/teamwork.h"

namespace shoebox {
namespace {

/// Every thread reads all the weights, so more than this would only wait for memory.
constexpr std::size_t max_threads = 4;

std::size_t threads_for(std::size_t tokens, std::size_t cores) {
  std::size_t threads = std::clamp<std::size_t>(cores, 1, max_threads);
  while (tokens % threads != 0) {
    --threads;
  }
  return threads;
}

TowerRecipe text_recipe(const Checkpoint& checkpoint) {
  const EncoderConfig& config = checkpoint.text;
  std::vector<std::size_t> pass_rows{1};
  for (std::size_t threads = 1; threads <= max_threads; ++threads) {
    if (config.tokens % threads == 0) {
      pass_rows.push_back(config.tokens / threads);
    }
  }
  const auto pack_rest = [&](const Safetensors& source, PackWriter& writer) {
    writer.add(source.read("text_model.embeddings.position_embedding.weight",
                           {config.tokens, config.width}));
    pack_layer_norm(source, "text_model.final_layer_norm", config.width, writer);
    pack_float_linear(load_linear(source, "text_model.head", config.width, checkpoint.image.width),
                      writer);
  };
  return {"Preparing the model for phrases", config, pass_rows, pack_rest};
}

}  // namespace

TextTower::TextTower(const Checkpoint& checkpoint,
                     std::span<const IntegerArithmetic* const> candidates,
                     const ModelSettings& settings)
    : config(checkpoint.text),
      source(checkpoint.weights),
      packed(open_tower(checkpoint, text_recipe(checkpoint), candidates, settings)),
      positions(packed.rest.next<float>()),
      final_norm(read_layer_norm(packed.rest, config.epsilon)),
      head(read_float_linear(packed.rest)) {}

TextPass::TextPass(const TextTower& tower, std::size_t cores)
    : tower_(tower),
      last_position_(tower.config, *tower.packed.arithmetic, 1),
      states_(tower.config.tokens * tower.config.width) {
  const std::size_t threads = threads_for(tower.config.tokens, cores);
  for (std::size_t thread = 0; thread < threads; ++thread) {
    shares_.emplace_back(tower.config, *tower.packed.arithmetic, tower.config.tokens / threads);
  }
  for (auto& projections : projections_) {
    projections.resize(projections_per_token * states_.size());
  }
}

std::vector<float> TextPass::run(std::span<const int> ids) {
  const EncoderConfig& config = tower_.config;
  look_up(ids);
  encode_all_but_last_update();
  last_position_.update(tower_.packed.layers.back(), config.tokens - 1,
                        projections_of(config.layers - 1), states_);

  const auto last = row_of(states_, config.tokens - 1, config.width);
  normalize(last, tower_.final_norm, last);
  std::vector<float> result(tower_.head.bias.size());
  apply_linear(tower_.head, last, result);
  return result;
}

void TextPass::look_up(std::span<const int> ids) {
  const std::string table = "text_model.embeddings.token_embedding.weight";
  for (std::size_t token = 0; token < tower_.config.tokens; ++token) {
    tower_.source.read_row(table, ids[token], row_of(states_, token, tower_.config.width));
  }
  add_to(states_, tower_.positions);
}

void TextPass::encode_all_but_last_update() {
  const std::vector<EncoderLayer>& layers = tower_.packed.layers;
  run_together(shares_.size(), [&](std::size_t share, Meeting& meeting) {
    const std::size_t first_row = share * tower_.config.tokens / shares_.size();
    shares_[share].project(layers.front(), first_row, states_, projections_of(0));
    for (std::size_t next = 1; next < layers.size(); ++next) {
      meeting.wait_for_all();
      shares_[share].update(layers[next - 1], first_row, projections_of(next - 1), states_);
      shares_[share].project(layers[next], first_row, states_, projections_of(next));
    }
  });
}

std::span<float> TextPass::projections_of(std::size_t layer) {
  return projections_[layer % projections_.size()];
}

}  // namespace shoebox
