#include "models/siglip/tokenizer.h"

#include <algorithm>
#include <limits>
#include <string>

#include "base/utf8.h"
#include "models/tokens/character_map.h"
#include "models/tokens/cleaning.h"
#include "models/tokens/unigram.h"

namespace shoebox {
namespace {

constexpr int padding_id = 0;
constexpr float never = -std::numeric_limits<float>::infinity();

/// Normalises, and writes spaces as the vocabulary does.
std::string prepare(std::string_view clean, const PieceRules& rules) {
  std::string text = apply_character_map(rules.character_map, clean);
  if (rules.trims_spaces) {
    text = with_single_spaces(text);
  }
  if (rules.starts_with_space && !text.empty()) {
    text.insert(0, 1, ' ');
  }
  std::string prepared;
  for (const char& letter : text) {
    prepared += letter == ' ' ? "\u2581" : std::string_view(&letter, 1);
  }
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

std::vector<std::string_view> pieces_of(std::string_view text, const Vocabulary& vocabulary) {
  if (vocabulary.rules().is_unigram) {
    const auto score_of = [&vocabulary](std::string_view part) {
      const Piece* piece = vocabulary.find(part);
      return piece == nullptr ? std::nullopt : std::optional<double>(piece->score);
    };
    return likeliest_pieces(text,
                            {score_of, vocabulary.longest_piece(), vocabulary.lowest_score()});
  }
  std::vector<std::string_view> pieces;
  std::ranges::transform(split(text, vocabulary), std::back_inserter(pieces), &Symbol::text);
  return pieces;
}

std::vector<int> ids_of(std::string_view text, const Vocabulary& vocabulary) {
  std::vector<int> ids;
  for (const std::string_view part : pieces_of(text, vocabulary)) {
    if (const Piece* piece = vocabulary.find(part)) {
      ids.push_back(piece->id);
    } else if (vocabulary.has_bytes()) {
      for (const char byte : part) {
        ids.push_back(vocabulary.id_of_byte(byte));
      }
    } else if (ids.empty() || ids.back() != vocabulary.rules().unknown_id) {
      ids.push_back(vocabulary.rules().unknown_id);
    }
  }
  return ids;
}

}  // namespace

Tokenizer::Tokenizer(const std::filesystem::path& path, bool is_first_siglip)
    : is_first_siglip_(is_first_siglip) {
  if (path.extension() == ".json") {
    from_json_ = load_tokenizer_json(path, is_first_siglip);
  } else {
    vocabulary_.emplace(path);
  }
}

std::vector<int> Tokenizer::encode(std::string_view text, std::size_t length) const {
  if (from_json_) {
    return from_json_->tokenize(text, length).ids;
  }
  const PieceRules& rules = vocabulary_->rules();
  text = text.substr(0, length * max_bytes_per_id);
  const std::string clean = is_first_siglip_ ? canonical_text(text) : in_lower_case(text);
  std::vector<int> ids = ids_of(prepare(clean, rules), *vocabulary_);
  ids.resize(std::min(ids.size(), length - 1));
  ids.push_back(rules.end_id);
  ids.resize(length, is_first_siglip_ ? rules.end_id : padding_id);
  return ids;
}

}  // namespace shoebox
