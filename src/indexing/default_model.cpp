#include <memory>

#include <fmt/format.h>

#include "catalog/catalog.h"
#include "indexing/index.h"
#include "indexing/picture_model.h"
#include "indexing/portrait_pass.h"
#include "perceive/fixed_phrases.h"

namespace shoebox {
namespace {

using Warn = std::function<void(const std::string&)>;

/// A library keeps its model, and stays searchable, unless the new one works.
void check_before_adopting(const EmbeddingModel& model, const std::filesystem::path& library,
                           const Warn& warn) {
  if (model.is_default() || Catalog(library).snapshot()->embedding_model() == model.name()) {
    return;
  }
  model.try_out();
  warn(fmt::format(
      "{} is not the default model. Searches by words are calibrated to it. Similar photos, bursts "
      "and pets are judged by the default's thresholds, so they may find too much or too little.",
      model.name()));
}

PictureModel for_indexing(const EmbeddingModel& model) {
  const auto make_embedder = [model]() -> EmbedPicture {
    return [embedder = std::make_shared<PictureEmbedder>(model)](auto pixels) {
      return embedder->embed(pixels);
    };
  };
  return {.name = model.name(),
          .dimensions = model.dimensions(),
          .picture_side = model.picture_side(),
          .make_embedder = make_embedder,
          .embed_phrases = [model](auto phrases) { return embed_fixed_phrases(model, phrases); },
          .crops_pictures = model.crops_pictures(),
          .device_note = [model] { return model.device_note(); }};
}

}  // namespace

PictureModel find_embedding_model(const ModelSettings& settings) {
  return for_indexing(EmbeddingModel(settings));
}

IndexSummary index(const std::filesystem::path& library,
                   const std::vector<std::filesystem::path>& roots, const IndexOptions& options) {
  const Warn warn = [&](const std::string& message) {
    if (options.on_warning) {
      options.on_warning(library, message);
    }
  };
  const auto find_and_check = [&](const ModelSettings& settings) {
    const EmbeddingModel model(settings);
    check_before_adopting(model, library, warn);
    PictureModel found = for_indexing(model);
    found.on_change = [&, name = model.name()] {
      warn(
          fmt::format("The model has changed to {}, so every picture is looked at again. Names, "
                      "albums and corrections are kept.",
                      name));
      // Pets are then found among the pictures that are done. The last reading tells what failed.
      read_portraits(library, {.folder = options.models.folder}, [](const std::string&) {});
    };
    return found;
  };
  IndexSummary summary = index_with(find_and_check, library, roots, options, find_face_model);
  if (!summary.was_stopped) {
    read_portraits(library, {.folder = options.models.folder}, warn);
  }
  return summary;
}

}  // namespace shoebox
