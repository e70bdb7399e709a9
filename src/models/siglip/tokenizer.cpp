#include "models/siglip/tokenizer.h"

#include <algorithm>
#include <limits>
#include <string>

#include <unicode/locid.h>
#include <unicode/unistr.h>

#include "base/utf8.h"

namespace shoebox {
namespace {

constexpr int padding_id = 0;
constexpr int end_id = 1;
/// No piece stands for more text than this, so what lies further on could never be used.
constexpr std::size_t max_bytes_per_id = 64;
constexpr float never = -std::numeric_limits<float>::infinity();

/// Lower-cases, and writes spaces as the vocabulary does.
std::string prepare(std::string_view text) {
  std::string prepared;
  icu::UnicodeString::fromUTF8(text)
      .toLower(icu::Locale::getRoot())
      .findAndReplace(u" ", u"\u2581")
      .toUTF8String(prepared);
  return prepared;
}

/// A stretch of the text. Neighbouring symbols are next to each other in memory.
struct Symbol {
  std::string_view text;
  bool is_fixed = false;
  /// The score of the piece that this and the next symbol would make.
  float merge_score = never;
};

Symbol first_symbol(std::string_view text, const Vocabulary& vocabulary) {
  for (std::size_t length = std::min(text.size(), vocabulary.longest_fixed_piece()); length > 0;
       --length) {
    const Piece* piece = vocabulary.find(text.substr(0, length));
    if (piece != nullptr && piece->is_fixed) {
      return {.text = text.substr(0, length), .is_fixed = true};
    }
  }
  std::size_t length = 0;
  next_character(text, length);
  return {.text = text.substr(0, length)};
}

std::string_view joined(const Symbol& left, const Symbol& right) {
  return {left.text.data(), left.text.size() + right.text.size()};
}

void score_merge(std::vector<Symbol>& symbols, std::size_t left, const Vocabulary& vocabulary) {
  symbols[left].merge_score = never;
  if (left + 1 < symbols.size() && !symbols[left].is_fixed && !symbols[left + 1].is_fixed) {
    if (const Piece* piece = vocabulary.find(joined(symbols[left], symbols[left + 1]))) {
      symbols[left].merge_score = piece->score;
    }
  }
}

/// Byte-pair encoding: starts from characters, and merges the best pair until none is left.
std::vector<Symbol> split(std::string_view text, const Vocabulary& vocabulary) {
  std::vector<Symbol> symbols;
  for (; !text.empty(); text.remove_prefix(symbols.back().text.size())) {
    symbols.push_back(first_symbol(text, vocabulary));
  }
  for (std::size_t left = 0; left < symbols.size(); ++left) {
    score_merge(symbols, left, vocabulary);
  }
  while (symbols.size() > 1) {
    const auto best = std::ranges::max_element(symbols, {}, &Symbol::merge_score);
    if (best->merge_score == never) {
      break;
    }
    const auto left = static_cast<std::size_t>(best - symbols.begin());
    best->text = joined(best[0], best[1]);
    symbols.erase(best + 1);
    score_merge(symbols, left, vocabulary);
    if (left > 0) {
      score_merge(symbols, left - 1, vocabulary);
    }
  }
  return symbols;
}

}  // namespace

std::vector<int> Tokenizer::encode(std::string_view text, std::size_t length) const {
  const std::string prepared = prepare(text.substr(0, length * max_bytes_per_id));
  std::vector<int> ids;
  for (const Symbol& symbol : split(prepared, vocabulary_)) {
    if (const Piece* piece = vocabulary_.find(symbol.text)) {
      ids.push_back(piece->id);
      continue;
    }
    for (const char byte : symbol.text) {
      ids.push_back(vocabulary_.id_of_byte(byte));
    }
  }
  ids.resize(std::min(ids.size(), length - 1));
  ids.push_back(end_id);
  ids.resize(length, padding_id);
  return ids;
}

}  // namespace shoebox
