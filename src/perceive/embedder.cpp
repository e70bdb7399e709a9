#include "perceive/embedder.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <future>
#include <mutex>

#include "base/cores.h"
#include "models/arithmetic/choice.h"
#include "models/siglip/image_tower.h"
#include "models/siglip/text_tower.h"
#include "models/siglip/tokenizer.h"

namespace shoebox {
namespace {

Embedding to_unit_length(std::vector<float> values) {
  const float length = std::sqrt(dot(values, values));
  if (!std::isnormal(length)) {
    throw Error(
        ErrorKind::unsupported,
        "The model gave a vector without a direction. Replace its weights with the maker's.");
  }
  for (float& value : values) {
    value /= length;
  }
  return values;
}

/// Made by the first thread that asks. If that fails, the next one tries again.
template <typename Value>
class OnDemand {
 public:
  template <typename... Arguments>
  const Value& get(const Arguments&... arguments) {
    const std::scoped_lock lock(mutex_);
    if (!value_) {
      value_.emplace(arguments...);
    }
    return *value_;
  }

 private:
  std::mutex mutex_;
  std::optional<Value> value_;
};

}  // namespace

class EmbeddingModel::Towers {
 public:
  explicit Towers(const ModelSettings& settings)
      : settings_(settings), checkpoint_(find_checkpoint(settings)) {}

  [[nodiscard]] const Checkpoint& checkpoint() const { return checkpoint_; }
  const ImageTower& image() { return image_.get(checkpoint_, arithmetic_candidates(), settings_); }
  const TextTower& text() { return text_.get(checkpoint_, arithmetic_candidates(), settings_); }
  const Tokenizer& tokenizer() { return tokenizer_.get(checkpoint_.tokenizer); }

 private:
  ModelSettings settings_;
  Checkpoint checkpoint_;
  OnDemand<ImageTower> image_;
  OnDemand<TextTower> text_;
  OnDemand<Tokenizer> tokenizer_;
};

EmbeddingModel::EmbeddingModel(const ModelSettings& settings)
    : towers_(std::make_shared<Towers>(settings)) {}

const std::string& EmbeddingModel::name() const {
  return towers_->checkpoint().name;
}

int EmbeddingModel::dimensions() const {
  return static_cast<int>(towers_->checkpoint().image.width);
}

int EmbeddingModel::picture_side() const {
  return static_cast<int>(towers_->checkpoint().picture_side);
}

struct PictureEmbedder::State {
  EmbeddingModel model;
  ImagePass pass;
};

PictureEmbedder::PictureEmbedder(const EmbeddingModel& model)
    : state_(std::make_unique<State>(State{model, ImagePass(model.towers_->image())})) {}
PictureEmbedder::PictureEmbedder(PictureEmbedder&&) noexcept = default;
PictureEmbedder& PictureEmbedder::operator=(PictureEmbedder&&) noexcept = default;
PictureEmbedder::~PictureEmbedder() = default;

Embedding PictureEmbedder::embed(std::span<const std::uint8_t> pixels) {
  return to_unit_length(state_->pass.run(pixels));
}

struct PhraseEmbedder::State {
  EmbeddingModel model;
  const TextTower& tower;
  TextPass pass;
  const Tokenizer& tokenizer;

  Embedding embed(std::string_view phrase, TextPass& chosen) const {
    return to_unit_length(chosen.run(tokenizer.encode(phrase, tower.config.tokens)));
  }
};

PhraseEmbedder::PhraseEmbedder(const EmbeddingModel& model) {
  EmbeddingModel::Towers& towers = *model.towers_;
  auto tokenizer = std::async(std::launch::async, [&towers] { return &towers.tokenizer(); });
  const TextTower& tower = towers.text();
  state_ = std::make_unique<State>(
      State{model, tower, TextPass(tower, usable_cores()), *tokenizer.get()});
}
PhraseEmbedder::PhraseEmbedder(PhraseEmbedder&&) noexcept = default;
PhraseEmbedder& PhraseEmbedder::operator=(PhraseEmbedder&&) noexcept = default;
PhraseEmbedder::~PhraseEmbedder() = default;

Embedding PhraseEmbedder::embed(std::string_view phrase) {
  return state_->embed(phrase, state_->pass);
}

std::vector<Embedding> PhraseEmbedder::embed(std::span<const std::string> phrases) {
  if (phrases.size() == 1) {
    return {embed(phrases.front())};
  }
  std::vector<Embedding> embeddings(phrases.size());
  std::atomic<std::size_t> next = 0;
  const auto embed_some = [&] {
    TextPass pass(state_->tower, 1);
    for (std::size_t index = next++; index < phrases.size(); index = next++) {
      embeddings[index] = state_->embed(phrases[index], pass);
    }
  };
  std::vector<std::future<void>> workers(std::min<std::size_t>(usable_cores(), phrases.size()));
  std::ranges::generate(workers, [&] { return std::async(std::launch::async, embed_some); });
  for (auto& worker : workers) {
    worker.get();
  }
  return embeddings;
}

}  // namespace shoebox
