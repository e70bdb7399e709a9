#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>
#include <vector>

#include "models/siglip/vocabulary.h"

namespace shoebox {

/// Turns text into ids as SigLIP 2 saw it in training. Thread-safe.
class Tokenizer {
 public:
  explicit Tokenizer(const std::filesystem::path& path) : vocabulary_(path) {}

  /// Exactly `length` ids: as much of the lower-cased text as fits, an end mark, then padding.
  /// Bytes that are not UTF-8 are read as U+FFFD.
  [[nodiscard]] std::vector<int> encode(std::string_view text, std::size_t length) const;

 private:
  Vocabulary vocabulary_;
};

}  // namespace shoebox
