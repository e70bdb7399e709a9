#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "models/settings.h"

namespace shoebox {

struct EncoderFacts {
  /// Follows the contents of the weights, wherever they are kept.
  std::string name;
  /// For people: "SigLIP 2".
  std::string kind;
  std::size_t picture_side = 0;
  bool crops_pictures = false;
};

/// Two networks that map pictures and phrases into one space. Each is loaded when it is first
/// needed. Thread-safe.
class DualEncoder {
 public:
  /// Each is for one caller at a time, and must not outlive the encoder. The vectors that they give
  /// are not of unit length.
  using PictureRunner = std::function<std::vector<float>(std::span<const std::uint8_t> pixels)>;
  using PhraseRunner = std::function<std::vector<float>(std::string_view phrase)>;

  virtual ~DualEncoder() = default;

  [[nodiscard]] virtual EncoderFacts facts() const = 0;
  virtual std::size_t dimensions() = 0;
  virtual PictureRunner picture_runner() = 0;
  virtual PhraseRunner phrase_runner(std::size_t cores) = 0;
  /// A sentence on whether a graphics card embeds the pictures. Empty when none ever could.
  virtual std::string device_note() { return ""; }
};

/// The folder of the user's own embedding model. Empty when the default one is to be used.
std::optional<std::filesystem::path> own_embedding_folder(const ModelSettings& settings);

/// Finds the model for the role "embedding", downloading it if it must.
std::unique_ptr<DualEncoder> find_dual_encoder(const ModelSettings& settings);

}  // namespace shoebox
