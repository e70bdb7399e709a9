#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "models/siglip/vocabulary.h"
#include "models/tokens/phrase_tokenizer.h"

namespace shoebox {

/// Turns text into ids as SigLIP or SigLIP 2 saw it in training. Thread-safe.
class Tokenizer {
 public:
  /// From a SentencePiece model, or else a `tokenizer.json`. The first SigLIP saw no punctuation,
  /// and pads with its end mark.
  explicit Tokenizer(const std::filesystem::path& path, bool is_first_siglip = false);

  /// Exactly `length` ids: as much of the lower-cased text as fits, an end mark, then padding.
  /// Bytes that are not UTF-8 are read as U+FFFD.
  [[nodiscard]] std::vector<int> encode(std::string_view text, std::size_t length) const;

 private:
  bool is_first_siglip_;
  /// Exactly one of these is set.
  std::optional<Vocabulary> vocabulary_;
  std::unique_ptr<const PhraseTokenizer> from_json_;
};

}  // namespace shoebox
