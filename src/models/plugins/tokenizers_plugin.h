#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "models/tokens/phrase_tokenizer.h"

namespace shoebox {

/// Runs `tokenizer.json`. It is apart because it needs ICU's regular expressions, which the default
/// model should not wait for.
class TokenizersPlugin {
 public:
  static constexpr std::string_view file = "tokenizers";
  virtual ~TokenizersPlugin() = default;

  /// The tokenizer takes its text as it comes, which must be UTF-8. With `padding_token` empty, it
  /// pads as `json` says, or else with 0. Both throw std::domain_error, with the cause.
  [[nodiscard]] virtual std::unique_ptr<const PhraseTokenizer> load(
      std::string_view json, const std::string& padding_token) const = 0;
};

}  // namespace shoebox
