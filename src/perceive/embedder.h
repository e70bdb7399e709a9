#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace shoebox {

/// A point of unit length in the space that pictures and phrases share.
using Embedding = std::vector<float>;

/// A slow step of getting a model ready: a download, a checksum, or packing weights.
struct PreparationProgress {
  std::string step;
  std::uint64_t done = 0;
  std::uint64_t total = 0;
  bool counts_bytes = false;
};

struct ModelSettings {
  /// Looked at first, role by role. A role that it lacks comes from the hub's cache.
  std::optional<std::filesystem::path> folder;
  /// May throw, to abandon the step; a download resumes next time.
  std::function<void(const PreparationProgress&)> on_progress;
};

/// The model that embeds pictures and phrases. Copies share their weights. Thread-safe.
class EmbeddingModel {
 public:
  /// Finds the model, downloading it if it must. Costs almost nothing once that is done: a tower
  /// is packed or mapped only when an embedder needs it.
  explicit EmbeddingModel(const ModelSettings& settings);

  /// Names the weights. Vectors from models of different names cannot be compared.
  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] int dimensions() const;
  /// Pictures are squashed to a square with this many pixels a side.
  [[nodiscard]] int picture_side() const;
};

/// Embeds pictures on the calling thread alone. Make one for each thread.
class PictureEmbedder {
 public:
  explicit PictureEmbedder(const EmbeddingModel& model);

  /// `pixels` is sRGB, three bytes a pixel, row by row, picture_side() a side.
  [[nodiscard]] Embedding embed(std::span<const std::uint8_t> pixels);
};

/// Embeds phrases in any language, on all cores. One caller at a time.
class PhraseEmbedder {
 public:
  explicit PhraseEmbedder(const EmbeddingModel& model);

  [[nodiscard]] Embedding embed(std::string_view phrase);
};

}  // namespace shoebox
