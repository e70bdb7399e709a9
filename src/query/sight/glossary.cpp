#include "query/sight/glossary.h"

#include <algorithm>
#include <cctype>
#include <sstream>
#include <utility>

#include "base/sorted_lines.h"
#include "base/utf8.h"
#include "world/folding.h"

namespace shoebox::sight {
namespace {

constexpr std::size_t bytes_in_a_character = 3;
constexpr std::size_t longest_word = 8 * bytes_in_a_character;
/// The model reads no further than about this, so a longer phrase is left to it.
constexpr std::size_t longest_phrase = 100 * bytes_in_a_character;

// The fewest words win. Among as many, the everyday ones do.
constexpr int dropped_word_cost = 6;
constexpr int listed_word_cost = 9;
constexpr int other_word_cost = 10;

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

Glossary::Glossary(std::span<const std::string> entries, MappedFile dictionary)
    : dictionary_(std::move(dictionary)) {
  for (const std::string& entry : entries) {
    const std::size_t colon = entry.find(':');
    std::istringstream words(entry.substr(colon + 1));
    for (std::string word; words >> word;) {
      english_.emplace(word, entry.substr(0, colon));
    }
  }
}

std::optional<std::string_view> Glossary::look_up(std::string_view text) const {
  if (const auto entry = english_.find(text); entry != english_.end()) {
    return entry->second;
  }
  if (std::ranges::all_of(text, is_latin)) {
    return text;
  }
  return is_separator(text) ? "" : look_up_line(dictionary_, text);
}

int Glossary::cost_of(const TranslatedWord& word) const {
  if (word.english.empty()) {
    return dropped_word_cost;
  }
  return english_.contains(word.chinese) ? listed_word_cost : other_word_cost;
}

/// The dictionary's single characters have many senses, and are often part of a word it lacks.
bool Glossary::is_doubtful(const TranslatedWord& word) const {
  return word.chinese.size() == bytes_in_a_character && has_chinese(word.chinese) &&
         !english_.contains(word.chinese);
}

std::vector<TranslatedWord> Glossary::divide(std::string_view text) const {
  struct Division {
    std::vector<TranslatedWord> words;
    int cost = 0;
  };
  std::vector<std::optional<Division>> up_to(text.size() + 1);
  up_to.front() = Division{};
  for (std::size_t end = 1; end <= text.size(); ++end) {
    std::optional<Division>& best = up_to[end];
    for (std::size_t start = end - std::min(end, longest_word); start < end; ++start) {
      const std::optional<Division>& before = up_to[start];
      const std::string_view chinese = text.substr(start, end - start);
      const auto english = before ? look_up(chinese) : std::nullopt;
      if (!before || !english) {
        continue;
      }
      const TranslatedWord word{.chinese = chinese, .english = *english};
      if (const int cost = before->cost + cost_of(word); !best || cost < best->cost) {
        best = Division{.words = before->words, .cost = cost};
        best->words.push_back(word);
      }
    }
  }
  return up_to.back().value_or(Division{}).words;
}

std::optional<std::string> Glossary::translate(std::string_view phrase) const {
  if (phrase.size() > longest_phrase) {
    return std::nullopt;
  }
  const std::string folded = fold(phrase);
  const std::vector<TranslatedWord> words = divide(folded);
  const auto kept =
      std::ranges::count_if(words, [](const auto& word) { return !word.english.empty(); });
  const bool has_doubt =
      std::ranges::any_of(words, [&](const auto& word) { return is_doubtful(word); });
  if (kept == 0 || (kept > 1 && has_doubt)) {
    return std::nullopt;
  }
  return in_english_order(words);
}

}  // namespace shoebox::sight
