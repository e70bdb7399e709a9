#include "query/language/tokens.h"

#include <algorithm>
#include <array>
#include <memory>
#include <optional>

#include <fmt/format.h>
#include <unicode/brkiter.h>
#include <unicode/uchar.h>
#include <unicode/utext.h>

#include "base/utf8.h"
#include "shoebox/error.h"
#include "world/folding.h"

namespace shoebox {
namespace {

struct Character {
  char32_t code = 0;
  std::size_t begin = 0;
};

constexpr std::array<std::pair<char32_t, char32_t>, 9> quotation_marks{{
    {U'"', U'"'},
    {U'“', U'”'},
    {U'„', U'“'},
    {U'«', U'»'},
    {U'「', U'」'},
    {U'『', U'』'},
    {U'《', U'》'},
    {U'‘', U'’'},
    {U'\'', U'\''},
}};

bool is_apostrophe(char32_t code) {
  return code == U'\'' || code == U'’';
}

/// Empty for spaces and other characters that show nothing.
std::optional<TokenKind> kind_of(char32_t code) {
  const auto character = static_cast<UChar32>(code);
  const auto category = U_GET_GC_MASK(character);
  if (u_hasBinaryProperty(character, UCHAR_IDEOGRAPHIC)) {
    return TokenKind::han;
  }
  if (category & (U_GC_Z_MASK | U_GC_CC_MASK | U_GC_CF_MASK)) {
    return std::nullopt;
  }
  if (category & U_GC_ND_MASK) {
    return TokenKind::digits;
  }
  if (category & (U_GC_L_MASK | U_GC_M_MASK)) {
    return TokenKind::word;
  }
  return category & (U_GC_P_MASK | U_GC_SM_MASK) ? TokenKind::punctuation : TokenKind::symbol;
}

class Splitter {
 public:
  explicit Splitter(std::string_view text) : text_(text) {
    for (std::size_t offset = 0; offset < text.size();) {
      const std::size_t begin = offset;
      characters_.push_back({next_character(text, offset).value_or(U' '), begin});
    }
  }

  std::vector<Token> split() {
    for (std::size_t index = 0; index < characters_.size();) {
      index = take_token(index);
    }
    return std::move(tokens_);
  }

 private:
  [[nodiscard]] char32_t code(std::size_t index) const {
    return index < characters_.size() ? characters_[index].code : U' ';
  }

  [[nodiscard]] std::size_t offset(std::size_t index) const {
    return index < characters_.size() ? characters_[index].begin : text_.size();
  }

  [[nodiscard]] bool is_letter(std::size_t index) const {
    return kind_of(code(index)) == TokenKind::word;
  }

  [[nodiscard]] bool starts_possessive(std::size_t index) const {
    return is_apostrophe(code(index)) && (code(index + 1) == U's' || code(index + 1) == U'S') &&
           !is_letter(index + 2);
  }

  /// Where the quotation that opens here closes. An apostrophe beside a letter is no such mark.
  [[nodiscard]] std::optional<std::size_t> closing_mark(std::size_t index) const {
    const auto* marks =
        std::ranges::find(quotation_marks, code(index), &std::pair<char32_t, char32_t>::first);
    if (marks == quotation_marks.end() ||
        (is_apostrophe(marks->second) && (is_letter(index - 1) || !is_letter(index + 1)))) {
      return std::nullopt;
    }
    bool has_text = false;
    for (std::size_t last = index + 1; last < characters_.size(); ++last) {
      if (code(last) == marks->second && !(is_apostrophe(marks->second) && is_letter(last + 1))) {
        return has_text ? std::optional(last) : std::nullopt;
      }
      has_text = has_text || kind_of(code(last));
    }
    return std::nullopt;
  }

  [[nodiscard]] std::size_t end_of_run(std::size_t index, TokenKind kind) const {
    const auto continues = [&](std::size_t next) {
      const bool is_inner_apostrophe = kind == TokenKind::word && is_apostrophe(code(next)) &&
                                       is_letter(next + 1) && !starts_possessive(next);
      return kind_of(code(next)) == kind || is_inner_apostrophe;
    };
    std::size_t end = index + 1;
    while ((kind == TokenKind::word || kind == TokenKind::digits) && continues(end)) {
      ++end;
    }
    return end;
  }

  std::size_t take_token(std::size_t index) {
    const auto kind = kind_of(code(index));
    if (!kind) {
      return index + 1;
    }
    if (starts_possessive(index)) {
      add(TokenKind::word, index, index + 2);
      return index + 2;
    }
    if (const auto close = closing_mark(index)) {
      add(TokenKind::quoted, index + 1, *close);
      return *close + 1;
    }
    const std::size_t end = end_of_run(index, *kind);
    add(*kind, index, end);
    return end;
  }

  void add(TokenKind kind, std::size_t first, std::size_t end) {
    std::string spelling;
    for (std::size_t index = first; index < end; ++index) {
      append_character(spelling, is_apostrophe(code(index)) ? U'\'' : code(index));
    }
    tokens_.push_back({.kind = kind,
                       .text = fold(spelling),
                       .begin = offset(first),
                       .end = offset(end),
                       .is_capitalised = u_isupper(static_cast<UChar32>(code(first))) != 0});
  }

  std::string_view text_;
  std::vector<Character> characters_;
  std::vector<Token> tokens_;
};

void join_attached_tokens(std::vector<Token>& tokens) {
  const auto is_attached = [&tokens](std::size_t index) {
    return index < tokens.size() && tokens[index - 1].end == tokens[index].begin;
  };
  for (std::size_t index = 1; index < tokens.size(); ++index) {
    if (!is_attached(index) || tokens[index - 1].kind != TokenKind::word) {
      continue;
    }
    if (tokens[index].kind == TokenKind::digits) {
      tokens[index].starts_word = false;
    } else if (tokens[index].text == "-" && is_attached(index + 1) &&
               tokens[index + 1].kind == TokenKind::word) {
      tokens[index].starts_word = false;
      tokens[index + 1].starts_word = false;
    }
  }
}

void join_chinese_words(Sentence& sentence) {
  UErrorCode status = U_ZERO_ERROR;
  thread_local const std::unique_ptr<icu::BreakIterator> words(
      icu::BreakIterator::createWordInstance(icu::Locale::getChinese(), status));
  const icu::LocalUTextPointer text(utext_openUTF8(
      nullptr, sentence.text.data(), static_cast<std::int64_t>(sentence.text.size()), &status));
  if (!words || U_FAILURE(status)) {
    return;  // Each character then stands as a word, which reads nearly as well.
  }
  words->setText(text.getAlias(), status);
  for (Token& token : sentence.tokens) {
    if (token.kind == TokenKind::han) {
      token.starts_word = words->isBoundary(static_cast<std::int32_t>(token.begin)) != 0;
    }
  }
  // The dictionary joins 的 to some words, where it nearly always links two.
  for (std::size_t index = 0; index < sentence.tokens.size(); ++index) {
    if (index == 0 || sentence.tokens[index].text == "的") {
      sentence.tokens[index].starts_word = true;
    }
  }
}

}  // namespace

std::vector<Token> split_tokens(std::string_view text) {
  return Splitter(text).split();
}

Sentence tokenise(std::string_view text) {
  constexpr std::size_t longest_sentence_bytes = 4096;
  const auto too_long = [&] {
    return Error(ErrorKind::bad_input,
                 fmt::format("The sentence is too long: the limits are {} words or Chinese "
                             "characters, and {} bytes. Shorten it.",
                             most_tokens, longest_sentence_bytes));
  };
  if (text.size() > longest_sentence_bytes) {
    throw too_long();
  }
  if (escape_invalid_utf8(text) != text) {
    throw Error(ErrorKind::bad_input,
                "The sentence is not UTF-8 text. Set the terminal or the file to UTF-8.");
  }
  Sentence sentence{std::string(text), split_tokens(text)};
  if (sentence.tokens.size() > most_tokens) {
    throw too_long();
  }
  join_attached_tokens(sentence.tokens);
  if (std::ranges::count(sentence.tokens, TokenKind::han, &Token::kind) > 1) {
    join_chinese_words(sentence);
  }
  return sentence;
}

}  // namespace shoebox
