#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "models/settings.h"

namespace shoebox {

/// A point of unit length in the space that pictures and phrases share.
using Embedding = std::vector<float>;

/// The model that embeds pictures and phrases. Copies share their weights. Thread-safe.
class EmbeddingModel {
 public:
  /// Finds the model, downloading it if it must. Costs almost nothing once that is done: a tower
  /// is packed or mapped only when an embedder needs it. Keeps a copy of `settings` for that, so
  /// `on_progress` may be called by whichever thread makes the first embedder of a kind.
  explicit EmbeddingModel(const ModelSettings& settings);

  /// Names the weights. Vectors from models of different names cannot be compared.
  [[nodiscard]] const std::string& name() const;
  /// For people: "SigLIP 2", "SigLIP" or "ONNX".
  [[nodiscard]] const std::string& kind() const;
  /// Whether it is the model that every threshold was fitted for.
  [[nodiscard]] bool is_default() const;
  [[nodiscard]] int dimensions() const;
  /// Pictures are brought to a square with this many pixels a side.
  [[nodiscard]] int picture_side() const;
  /// Whether that square is the picture's middle. Otherwise all of it is squashed.
  [[nodiscard]] bool crops_pictures() const;

  /// A sentence on whether a graphics card embeds the pictures, which may load the network. Empty
  /// when none ever could.
  [[nodiscard]] std::string device_note() const;
  /// Embeds a picture and a phrase. Throws Error for a model that would fail later.
  void try_out() const;

 private:
  friend class PictureEmbedder;
  friend class PhraseEmbedder;
  struct Towers;
  std::shared_ptr<Towers> towers_;
};

/// Embeds pictures on the calling thread alone. Make one for each thread.
class PictureEmbedder {
 public:
  explicit PictureEmbedder(const EmbeddingModel& model);
  PictureEmbedder(PictureEmbedder&&) noexcept;
  PictureEmbedder& operator=(PictureEmbedder&&) noexcept;
  ~PictureEmbedder();

  /// `pixels` is sRGB, three bytes a pixel, row by row, picture_side() a side.
  [[nodiscard]] Embedding embed(std::span<const std::uint8_t> pixels);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Embeds phrases in any language, on all cores. One caller at a time, on any thread.
class PhraseEmbedder {
 public:
  explicit PhraseEmbedder(const EmbeddingModel& model);
  PhraseEmbedder(PhraseEmbedder&&) noexcept;
  PhraseEmbedder& operator=(PhraseEmbedder&&) noexcept;
  ~PhraseEmbedder();

  /// Case is ignored, and so is whatever the model has no room for: past 63 tokens by default.
  [[nodiscard]] Embedding embed(std::string_view phrase);
  /// Gives each core whole phrases, which is faster when there are many.
  [[nodiscard]] std::vector<Embedding> embed(std::span<const std::string> phrases);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace shoebox
