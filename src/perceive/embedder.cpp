#include "perceive/embedder.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <future>

#include <fmt/format.h>

#include "base/cores.h"
#include "models/arithmetic/rows.h"
#include "models/embedding/dual_encoder.h"
#include "models/siglip/embedding_role.h"
#include "shoebox/error.h"

namespace shoebox {
namespace {

Embedding to_unit_length(std::vector<float> values) {
  // Zeros change no length.
  const std::size_t dimensions = values.size();
  values.resize(padded_length(dimensions));
  const float length = std::sqrt(dot(values, values));
  values.resize(dimensions);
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

}  // namespace

struct EmbeddingModel::Towers {
  explicit Towers(const ModelSettings& settings)
      : encoder(find_dual_encoder(settings)), facts(encoder->facts()) {}

  const std::unique_ptr<DualEncoder> encoder;
  const EncoderFacts facts;
};

EmbeddingModel::EmbeddingModel(const ModelSettings& settings)
    : towers_(std::make_shared<Towers>(settings)) {}

const std::string& EmbeddingModel::name() const {
  return towers_->facts.name;
}

const std::string& EmbeddingModel::kind() const {
  return towers_->facts.kind;
}

bool EmbeddingModel::is_default() const {
  return name() == default_embedding_name;
}

int EmbeddingModel::dimensions() const {
  return static_cast<int>(towers_->encoder->dimensions());
}

int EmbeddingModel::picture_side() const {
  return static_cast<int>(towers_->facts.picture_side);
}

bool EmbeddingModel::crops_pictures() const {
  return towers_->facts.crops_pictures;
}

std::string EmbeddingModel::device_note() const {
  return towers_->encoder->device_note();
}

void EmbeddingModel::try_out() const {
  const std::vector<std::uint8_t> grey(picture_side() * picture_side() * 3, 100);
  const std::size_t of_picture = PictureEmbedder(*this).embed(grey).size();
  const std::size_t of_phrase = PhraseEmbedder(*this).embed("a grey square").size();
  if (of_picture != of_phrase) {
    throw Error(ErrorKind::unsupported,
                fmt::format("The model gives {} numbers for a picture but {} for a phrase. Take "
                            "both of its networks from the same model.",
                            of_picture, of_phrase));
  }
}

struct PictureEmbedder::State {
  EmbeddingModel model;
  DualEncoder::PictureRunner run;
};

PictureEmbedder::PictureEmbedder(const EmbeddingModel& model)
    : state_(std::make_unique<State>(State{model, model.towers_->encoder->picture_runner()})) {}
PictureEmbedder::PictureEmbedder(PictureEmbedder&&) noexcept = default;
PictureEmbedder& PictureEmbedder::operator=(PictureEmbedder&&) noexcept = default;
PictureEmbedder::~PictureEmbedder() = default;

Embedding PictureEmbedder::embed(std::span<const std::uint8_t> pixels) {
  return to_unit_length(state_->run(pixels));
}

struct PhraseEmbedder::State {
  EmbeddingModel model;
  DualEncoder::PhraseRunner run;
};

PhraseEmbedder::PhraseEmbedder(const EmbeddingModel& model)
    : state_(std::make_unique<State>(
          State{model, model.towers_->encoder->phrase_runner(usable_cores())})) {}
PhraseEmbedder::PhraseEmbedder(PhraseEmbedder&&) noexcept = default;
PhraseEmbedder& PhraseEmbedder::operator=(PhraseEmbedder&&) noexcept = default;
PhraseEmbedder::~PhraseEmbedder() = default;

Embedding PhraseEmbedder::embed(std::string_view phrase) {
  return to_unit_length(state_->run(phrase));
}

std::vector<Embedding> PhraseEmbedder::embed(std::span<const std::string> phrases) {
  if (phrases.size() == 1) {
    return {embed(phrases.front())};
  }
  std::vector<Embedding> embeddings(phrases.size());
  std::atomic<std::size_t> next = 0;
  const auto embed_some = [&] {
    const DualEncoder::PhraseRunner run = state_->model.towers_->encoder->phrase_runner(1);
    for (std::size_t index = next++; index < phrases.size(); index = next++) {
      embeddings[index] = to_unit_length(run(phrases[index]));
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
