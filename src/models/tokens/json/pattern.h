#pragma once

#include <memory>
#include <string>
#include <vector>

#include <unicode/regex.h>

#include "models/tokens/json/stages.h"

namespace shoebox::tokens {

struct Stretch {
  std::string text;
  bool is_match = false;
};

/// A regular expression, or plain text to look for. Thread-safe.
class Pattern {
 public:
  explicit Pattern(const std::string& expression, bool is_plain = false);
  /// From {"Regex": …} or {"String": …}.
  static Pattern read(const Json& description);

  /// The matches and what lies between them, in order. None is empty.
  [[nodiscard]] std::vector<Stretch> divide(const std::string& text) const;
  [[nodiscard]] std::string replace(const std::string& text, const std::string& replacement) const;

 private:
  std::shared_ptr<const icu::RegexPattern> compiled_;
};

inline std::string to_utf8(const icu::UnicodeString& text) {
  std::string bytes;
  return text.toUTF8String(bytes);
}

}  // namespace shoebox::tokens
