#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace shoebox {

/// Thread-safe.
class PieceModel {
 public:
  virtual ~PieceModel() = default;
  [[nodiscard]] virtual std::vector<int> encode(std::string_view text) const = 0;
};

class SentencePiecePlugin {
 public:
  static constexpr std::string_view file = "sentencepiece";
  virtual ~SentencePiecePlugin() = default;

  /// Null when the file is not a SentencePiece model.
  [[nodiscard]] virtual std::unique_ptr<PieceModel> load(const std::string& path) const = 0;
};

}  // namespace shoebox
