#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace shoebox::sight {

/// True when there is a Chinese character in it.
bool has_chinese(std::string_view text);

/// Puts Chinese descriptions into English, word for word. The model cares little for grammar.
class Glossary {
 public:
  /// Each entry is "English: word word ...".
  explicit Glossary(std::span<const std::string> entries);

  /// Empty unless every Chinese word is known, since half a description finds the wrong photos.
  /// Latin letters and digits pass through.
  [[nodiscard]] std::optional<std::string> translate(std::string_view phrase) const;

  /// At most `count` Chinese words, spread evenly over the glossary.
  [[nodiscard]] std::vector<std::string> sample(std::size_t count) const;

 private:
  struct Word {
    std::string_view english;
    bool is_one_character = false;
  };
  [[nodiscard]] std::optional<std::vector<Word>> fewest_words(std::string_view text) const;
  [[nodiscard]] std::optional<Word> look_up(std::string_view text) const;

  std::map<std::string, std::string, std::less<>> english_;
};

}  // namespace shoebox::sight
