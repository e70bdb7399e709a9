#include "query/language/lexicon/lexicon.h"

#include <algorithm>
#include <charconv>

#include "query/language/lexicon/dictionary.h"
#include "query/language/lexicon/person_names.h"
#include "query/language/lexicon/place_names.h"
#include "query/language/meanings/dates.h"
#include "world/folding.h"

namespace shoebox {
namespace {

constexpr float fragment_cost = 2.5F;
constexpr float name_part_saving = 0.05F;
constexpr float typo_cost = 0.5F;
constexpr std::size_t longest_name_tokens = 10;

void add_numbers(const Match& match, std::vector<Lexeme>& lexemes) {
  constexpr std::size_t most_digits = 8;
  const std::string& digits = match.sentence.tokens[match.span.begin].text;
  int number = 0;
  if (digits.size() > most_digits ||
      std::from_chars(digits.data(), digits.data() + digits.size(), number).ec != std::errc{}) {
    return;
  }
  lexemes.push_back({"<digits>", match.span, 0, number});
  if (digits.size() == 2) {
    lexemes.push_back({"<two_digits>", match.span, 0, number});
  }
}

/// A short word tolerates only swapped letters, since it is one slip away from many others.
bool is_typo_of(const std::string& typed, const std::string& word) {
  constexpr std::size_t short_word = 4;
  constexpr std::size_t long_word = 8;
  const int slips = edit_distance(typed, word);
  if (word.size() <= short_word) {
    return slips == 1 && std::ranges::is_permutation(typed, word);
  }
  return slips > 0 && slips <= (word.size() >= long_word ? 2 : 1);
}

void add_corrections(const Grammar& grammar, const Match& match, std::vector<Lexeme>& lexemes) {
  const std::string& typed = match.sentence.tokens[match.span.begin].text;
  if (grammar.find(typed) || familiarity_of(typed) != Familiarity::unknown) {
    return;
  }
  for (const std::string& word : grammar.forgiven_words()) {
    if (is_typo_of(typed, word)) {
      lexemes.push_back({word, match.span, typo_cost, {}});
    }
  }
}

void add_word(const Match& match, std::vector<Lexeme>& lexemes) {
  const Sentence& sentence = match.sentence;
  TokenSpan whole = match.span;
  while (!sentence.is_word_boundary(whole.end)) {
    ++whole.end;
  }
  const bool starts_word = sentence.is_word_boundary(whole.begin);
  if (starts_word) {
    const Clause clause = clauses::word({match.context, sentence, whole});
    const auto cost = static_cast<float>(whole.size());
    lexemes.push_back({"<content>", whole, cost, clause});
    if (sentence.tokens[whole.begin].is_capitalised) {
      lexemes.push_back({"<capitalised>", whole, cost - name_part_saving, clause});
      if (familiarity_of(sentence.tokens[whole.begin].text) == Familiarity::unknown) {
        lexemes.push_back({"<strange_name>", whole, cost, clause});
      }
    }
  }
  if (!starts_word || whole.size() > 1) {
    lexemes.push_back({"<content>", match.span, fragment_cost, clauses::word(match)});
  }
}

/// English verbs show where a noun ends and what is said of it begins.
void add_verb_form(const Match& match, std::vector<Lexeme>& lexemes) {
  constexpr std::size_t shortest_form = 5;
  const std::string& text = match.sentence.tokens[match.span.begin].text;
  if (text.size() >= shortest_form && (text.ends_with("ing") || text.ends_with("ed"))) {
    lexemes.push_back({"<participle>", match.span, 1, clauses::word(match)});
  }
}

/// As in a web search: apart from what is before it, and touching the word after it.
bool is_minus(const Sentence& sentence, std::size_t index) {
  const std::vector<Token>& tokens = sentence.tokens;
  return tokens[index].text == "-" && index > 0 && tokens[index - 1].end < tokens[index].begin &&
         index + 1 < tokens.size() && tokens[index].end == tokens[index + 1].begin &&
         tokens[index + 1].kind != TokenKind::digits;
}

void add_token(const Grammar& grammar, const Match& match, std::vector<Lexeme>& lexemes) {
  const Token& token = match.sentence.tokens[match.span.begin];
  if (token.kind == TokenKind::quoted) {
    lexemes.push_back({"<quoted>", match.span, 0, clauses::word(match)});
  } else {
    lexemes.push_back({token.text, match.span, 0, {}});
  }
  if (token.kind == TokenKind::punctuation) {
    lexemes.push_back({"<punctuation>", match.span, 0, {}});
    if (is_minus(match.sentence, match.span.begin)) {
      lexemes.push_back({"<minus>", match.span, 0, {}});
    }
    return;
  }
  add_word(match, lexemes);
  if (token.kind == TokenKind::digits) {
    add_numbers(match, lexemes);
  } else if (token.kind == TokenKind::word) {
    add_corrections(grammar, match, lexemes);
    add_verb_form(match, lexemes);
  }
}

void add_holiday(const Match& match, std::vector<Lexeme>& lexemes) {
  constexpr float name_cost = 0.1F;
  constexpr float ordinary_word_cost = 0.7F;
  if (const auto when = dates::holiday(std::string(match.sentence.text_of(match.span)))) {
    const std::string& first = match.sentence.tokens[match.span.begin].text;
    const bool is_ordinary =
        match.span.size() == 1 && familiarity_of(first) != Familiarity::unknown;
    lexemes.push_back(
        {"<holiday>", match.span, is_ordinary ? ordinary_word_cost : name_cost, *when});
  }
}

void add_names(const Context& context, const Sentence& sentence, std::size_t begin,
               std::vector<Lexeme>& lexemes) {
  const std::size_t limit = std::min(sentence.tokens.size(), begin + longest_name_tokens);
  for (std::size_t last = begin; last < limit; ++last) {
    const Token& token = sentence.tokens[last];
    const bool is_punctuation = token.kind == TokenKind::punctuation;
    if (token.kind == TokenKind::quoted || token.text == "," || (is_punctuation && last == begin)) {
      return;
    }
    if (!is_punctuation) {
      const Match match{context, sentence, {begin, last + 1}};
      add_holiday(match, lexemes);
      add_place_names(match, lexemes);
    }
  }
}

}  // namespace

std::vector<Lexeme> find_lexemes(const Grammar& grammar, const Context& context,
                                 const Sentence& sentence) {
  std::vector<Lexeme> lexemes;
  for (std::size_t index = 0; index < sentence.tokens.size(); ++index) {
    add_token(grammar, {context, sentence, {index, index + 1}}, lexemes);
    add_names(context, sentence, index, lexemes);
  }
  add_person_names(grammar, context, sentence, lexemes);
  drop_nested_place_names(lexemes);
  return lexemes;
}

}  // namespace shoebox
