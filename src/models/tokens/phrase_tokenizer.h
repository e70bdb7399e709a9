#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace shoebox {

struct TokenIds {
  /// As much of the text as fits, between the model's marks, and then padding.
  std::vector<int> ids;
  /// How many of them are not padding.
  std::size_t used = 0;
};

/// Turns text into ids as a model saw it in training. Thread-safe.
class PhraseTokenizer {
 public:
  virtual ~PhraseTokenizer() = default;

  /// Gives exactly `length` ids. Case is ignored, and bytes that are not UTF-8 are read as U+FFFD.
  [[nodiscard]] virtual TokenIds tokenize(std::string_view text, std::size_t length) const = 0;
};

/// No piece stands for more text than this, so what lies further on could never be used.
inline constexpr std::size_t max_bytes_per_id = 64;

/// Reads a `tokenizer.json` of Hugging Face's `tokenizers`, and the padding token from the
/// configuration beside it. `is_canonical` asks for canonical_text() first. Throws Error, naming
/// any part of the format that it lacks.
std::unique_ptr<const PhraseTokenizer> load_tokenizer_json(const std::filesystem::path& file,
                                                           bool is_canonical);

}  // namespace shoebox
