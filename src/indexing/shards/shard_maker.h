#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "catalog/shards/shard.h"
#include "indexing/picture_model.h"

namespace shoebox {

class TextReader;

/// As ShardWriter, with any models. It indexes a batch into a scratch library on this computer,
/// with the usual passes, and exports that.
class ShardMaker {
 public:
  /// Warnings about files go into the shard, and the others to `options`.
  ShardMaker(FindPictureModel find_model, FindFaceModel find_faces, IndexOptions options);

  std::int64_t write(const std::filesystem::path& batch, const std::stop_token& stop = {});

 private:
  void warn(const std::filesystem::path& path, const std::string& message) const;
  void require_models(const ShardRecipe& recipe);
  Shard make(const ShardBatch& batch, const std::stop_token& stop);

  FindPictureModel find_model_;
  FindFaceModel find_faces_;
  IndexOptions options_;
  std::optional<PictureModel> model_;
  std::optional<FaceModel> face_model_;
  std::string text_model_;
  std::shared_ptr<const TextReader> text_reader_;
};

}  // namespace shoebox
