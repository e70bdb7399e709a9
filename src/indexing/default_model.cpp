#include "indexing/default_model.h"

#include <memory>

#include <fmt/format.h>

#include "base/utf8.h"
#include "catalog/catalog.h"
#include "indexing/index.h"
#include "indexing/portrait_pass.h"
#include "models/siglip/embedding_role.h"
#include "perceive/fixed_phrases.h"
#include "shoebox/error.h"

namespace shoebox {
namespace {

using Warn = std::function<void(const std::string&)>;

Warn warnings_about(const std::filesystem::path& library, const IndexOptions& options) {
  return [library, on_warning = options.on_warning](const std::string& message) {
    if (on_warning) {
      on_warning(library, message);
    }
  };
}

/// An unplugged drive or a slip in typing must not cost a library the vectors of its own model.
void check_models_folder(const ModelSettings& settings, const std::filesystem::path& library,
                         const Warn& warn) {
  std::error_code ignored;
  if (!settings.folder || std::filesystem::is_directory(*settings.folder, ignored)) {
    return;
  }
  const std::string folder = escape_invalid_utf8(settings.folder->native());
  const std::string in_library = Catalog(library).snapshot()->embedding_model();
  if (!in_library.empty() && in_library != default_embedding_name) {
    throw Error(ErrorKind::not_found,
                fmt::format("There is no folder {}, and the library was indexed with the model {}. "
                            "Connect its drive, or correct --models or the setting models.folder.",
                            folder, in_library));
  }
  warn(fmt::format("There is no folder {}, so the default models are used.", folder));
}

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

FindPictureModel model_finder_for(const std::filesystem::path& library,
                                  const IndexOptions& options) {
  return [library, warn = warnings_about(library, options)](const ModelSettings& settings) {
    check_models_folder(settings, library, warn);
    const EmbeddingModel model(settings);
    check_before_adopting(model, library, warn);
    PictureModel found = for_indexing(model);
    found.on_change = [library, warn, name = model.name(), folder = settings.folder] {
      warn(
          fmt::format("The model has changed to {}, so every picture is looked at again. Names, "
                      "albums and corrections are kept.",
                      name));
      // Pets are then found among the pictures that are done. The last reading tells what failed.
      read_portraits(library, {.folder = folder}, [](const std::string&) {});
    };
    return found;
  };
}

IndexSummary index(const std::filesystem::path& library,
                   const std::vector<std::filesystem::path>& roots, const IndexOptions& options) {
  IndexSummary summary =
      index_with(model_finder_for(library, options), library, roots, options, find_face_model);
  if (!summary.was_stopped) {
    read_portraits(library, {.folder = options.models.folder}, warnings_about(library, options));
  }
  return summary;
}

}  // namespace shoebox
