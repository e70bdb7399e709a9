#pragma once

#include <bitset>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace shoebox {

/// A Chinese character or a punctuation mark counts as one.
inline constexpr std::size_t most_tokens = 160;

using TokenSet = std::bitset<most_tokens>;

enum class TokenKind { word, digits, han, punctuation, symbol, quoted };

struct Token {
  TokenKind kind = TokenKind::word;
  /// Folded for comparing.
  std::string text;
  /// Bytes of the sentence; inside the marks for quoted text.
  std::size_t begin = 0;
  std::size_t end = 0;
  bool is_capitalised = false;
  /// False within a Chinese word, a hyphenated word or a code like "A380".
  bool starts_word = true;
};

/// The tokens from `begin` up to `end`.
struct TokenSpan {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] std::size_t size() const { return end - begin; }
};

struct Sentence {
  std::string text;
  std::vector<Token> tokens;

  /// As it was typed.
  [[nodiscard]] std::string_view text_of(TokenSpan span) const {
    const std::size_t begin = tokens[span.begin].begin;
    return std::string_view(text).substr(begin, tokens[span.end - 1].end - begin);
  }

  [[nodiscard]] bool is_word_boundary(std::size_t index) const {
    return index == tokens.size() || tokens[index].starts_word;
  }
};

/// Splits text into tokens, without finding where words start.
std::vector<Token> split_tokens(std::string_view text);

/// Throws an Error for text that is not UTF-8 or has more than most_tokens.
Sentence tokenise(std::string_view text);

}  // namespace shoebox
