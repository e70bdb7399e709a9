#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#include "models/plugins/sentencepiece_plugin.h"

namespace shoebox {

/// Turns text into ids as SigLIP 2 saw it in training. Thread-safe.
class Tokenizer {
 public:
  explicit Tokenizer(const std::filesystem::path& path);

  /// Exactly `length` ids: as much of the lower-cased text as fits, an end mark, then padding.
  [[nodiscard]] std::vector<int> encode(std::string_view text, std::size_t length) const;

 private:
  std::unique_ptr<PieceModel> pieces_;
};

}  // namespace shoebox
