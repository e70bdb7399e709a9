#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "query/sight/word_order.h"

namespace shoebox::sight {

/// True when there is a Chinese character in it.
bool has_chinese(std::string_view text);

/// Puts Chinese descriptions into English, word for word.
class Glossary {
 public:
  /// Each entry is "English: word word ...", and takes precedence over the dictionary. That has
  /// sorted lines of a word, a tab and its English.
  Glossary(std::span<const std::string> entries, MappedFile dictionary);

  /// Empty unless every Chinese word can be trusted, since a wrong word finds the wrong photos.
  /// Latin letters and digits pass through.
  [[nodiscard]] std::optional<std::string> translate(std::string_view phrase) const;

 private:
  /// The words of the cheapest way to divide the text. Empty when there is none.
  [[nodiscard]] std::vector<TranslatedWord> divide(std::string_view text) const;
  [[nodiscard]] std::optional<std::string_view> look_up(std::string_view text) const;
  [[nodiscard]] int cost_of(const TranslatedWord& word) const;
  [[nodiscard]] bool is_doubtful(const TranslatedWord& word) const;

  std::map<std::string, std::string, std::less<>> english_;
  MappedFile dictionary_;
};

}  // namespace shoebox::sight
