#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "indexing/index.h"
#include "perceive/faces/face_model.h"
#include "perceive/text/gate.h"

namespace shoebox {

using EmbedPicture = std::function<Embedding(std::span<const std::uint8_t> pixels)>;

/// All that indexing needs of an embedding model.
struct PictureModel {
  std::string name;
  int dimensions = 0;
  int picture_side = 0;
  /// Loads the weights. Called once on each thread that has a picture to embed.
  std::function<EmbedPicture()> make_embedder;
  /// Without it, no text is read.
  TextGate::EmbedPhrases embed_phrases;
  /// As DecodeRequest::crops_square.
  bool crops_pictures = false;
  /// As EmbeddingModel::device_note(). May be empty.
  std::function<std::string()> device_note;
  /// Called when it has replaced the library's model, before any picture is embedded. May be empty.
  std::function<void()> on_change;
};

using FindPictureModel = std::function<PictureModel(const ModelSettings&)>;
using FindFaceModel =
    std::function<std::optional<FaceModel>(const ModelSettings&, const ReportMissingModel&)>;

/// The model that index() uses.
PictureModel find_embedding_model(const ModelSettings& settings);

/// As index(), with any models. `find_model` is called once the headers are searchable.
IndexSummary index_with(const FindPictureModel& find_model, const std::filesystem::path& library,
                        const std::vector<std::filesystem::path>& roots,
                        const IndexOptions& options, const FindFaceModel& find_faces = {});

}  // namespace shoebox
