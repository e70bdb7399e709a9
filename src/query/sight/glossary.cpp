#include "query/sight/glossary.h"

#include <algorithm>
#include <cctype>
#include <sstream>

#include "base/utf8.h"
#include "world/folding.h"

namespace shoebox::sight {
namespace {

constexpr std::size_t bytes_in_a_character = 3;
constexpr std::size_t longest_word = 8 * bytes_in_a_character;
/// The model reads no further than about this, so a longer phrase is left to it.
constexpr std::size_t longest_phrase = 100 * bytes_in_a_character;

bool is_latin(char byte) {
  const auto value = static_cast<unsigned char>(byte);
  return value < 0x80 && std::isalnum(value) != 0;
}

bool is_separator(std::string_view text) {
  return text == " " || text == "," || text == "-" || text == "、" || text == "。";
}

}  // namespace

bool has_chinese(std::string_view text) {
  for (std::size_t offset = 0; offset < text.size();) {
    const auto character = next_character(text, offset);
    if (character && *character >= U'\u4e00' && *character <= U'\u9fff') {
      return true;
    }
  }
  return false;
}

Glossary::Glossary(std::span<const std::string> entries) {
  for (const std::string& entry : entries) {
    const std::size_t colon = entry.find(':');
    std::istringstream words(entry.substr(colon + 1));
    for (std::string word; words >> word;) {
      english_.emplace(word, entry.substr(0, colon));
    }
  }
}

std::optional<Glossary::Word> Glossary::look_up(std::string_view text) const {
  if (const auto entry = english_.find(text); entry != english_.end()) {
    return Word{.english = entry->second,
                .is_one_character = !entry->second.empty() && text.size() == bytes_in_a_character};
  }
  if (std::ranges::all_of(text, is_latin)) {
    return Word{.english = text};
  }
  return is_separator(text) ? std::optional(Word{}) : std::nullopt;
}

std::optional<std::vector<Glossary::Word>> Glossary::fewest_words(std::string_view text) const {
  std::vector<std::optional<std::vector<Word>>> up_to(text.size() + 1);
  up_to.front().emplace();
  for (std::size_t end = 1; end <= text.size(); ++end) {
    for (std::size_t start = end - std::min(end, longest_word); start < end; ++start) {
      if (!up_to[start] || (up_to[end] && up_to[end]->size() <= up_to[start]->size() + 1)) {
        continue;
      }
      if (const auto word = look_up(text.substr(start, end - start))) {
        up_to[end] = up_to[start];
        up_to[end]->push_back(*word);
      }
    }
  }
  return up_to.back();
}

std::optional<std::string> Glossary::translate(std::string_view phrase) const {
  if (phrase.size() > longest_phrase) {
    return std::nullopt;
  }
  const std::string folded = fold(phrase);
  const auto words = fewest_words(folded);
  // Two lone characters are often one unknown word: 火鸡 is no "fire chicken".
  if (!words || (words->size() == 2 && std::ranges::all_of(*words, &Word::is_one_character))) {
    return std::nullopt;
  }
  std::string english;
  for (const Word& word : *words) {
    if (!english.empty() && !word.english.empty()) {
      english += ' ';
    }
    english += word.english;
  }
  return english.empty() ? std::nullopt : std::optional(english);
}

std::vector<std::string> Glossary::sample(std::size_t count) const {
  const std::size_t step = english_.size() / count + 1;
  std::vector<std::string> words;
  std::size_t position = 0;
  for (const auto& [chinese, english] : english_) {
    if (position++ % step == 0) {
      words.push_back(chinese);
    }
  }
  return words;
}

}  // namespace shoebox::sight
