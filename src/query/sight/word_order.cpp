#include "query/sight/word_order.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

namespace shoebox::sight {
namespace {

constexpr std::array positions = {"in", "on", "beside", "under", "in front", "behind", "outside"};
constexpr std::array words_before_a_noun = {"在", "有人", "和"};

bool is_position(const TranslatedWord& word) {
  return std::ranges::find(positions, word.english) != positions.end();
}

/// Both word lists give verbs in this form.
bool is_activity(const TranslatedWord& word) {
  return word.english.substr(0, word.english.find(' ')).ends_with("ing");
}

bool comes_before_a_noun(const TranslatedWord& word) {
  return is_activity(word) ||
         std::ranges::find(words_before_a_noun, word.chinese) != words_before_a_noun.end();
}

}  // namespace

std::string in_english_order(std::span<const TranslatedWord> words) {
  // Finished clauses gather at the end, and the one being read goes before them.
  std::vector<std::string_view> ordered;
  std::ptrdiff_t noun_start = 0;
  std::ptrdiff_t clause_end = 0;
  bool is_clause = false;
  for (const TranslatedWord& word : words) {
    if (word.chinese == "的" && is_clause) {
      noun_start = clause_end = 0;
      is_clause = false;
    } else if (!word.english.empty()) {
      ordered.insert(ordered.begin() + (is_position(word) ? noun_start : clause_end), word.english);
      ++clause_end;
      is_clause = is_clause || is_position(word) || is_activity(word);
    }
    if (is_position(word) || comes_before_a_noun(word)) {
      noun_start = clause_end;
    }
  }
  std::string english;
  for (const std::string_view word : ordered) {
    english += english.empty() ? "" : " ";
    english += word;
  }
  return english;
}

}  // namespace shoebox::sight
