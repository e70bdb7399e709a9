#include "query/language/lexicon/person_names.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "life/people/people.h"
#include "query/language/lexicon/place_odds.h"
#include "query/language/meanings/mentions.h"
#include "world/folding.h"

namespace shoebox {
namespace {

constexpr float sure_name = 0.15F;
/// Loses to "in May" and "to Florence", and stays close to the month or town by itself.
constexpr float shared_name = 0.68F;
/// The ordinary word is then offered, but never replaces the name.
constexpr float saving_over_word = 0.25F;

/// Who some tokens name. A whole name or alias outranks part of another's name.
struct Bearers {
  std::set<PersonIndex> of_whole;
  std::set<PersonIndex> of_part;
};

using BearersBySpan = std::map<std::pair<std::size_t, std::size_t>, Bearers>;

void mark(const Sentence& sentence, std::span<const Token> name, PersonIndex person,
          std::set<PersonIndex> Bearers::* kind, BearersBySpan& found) {
  const std::span tokens(sentence.tokens);
  const auto is_same = [](const Token& typed, const Token& letter) {
    return typed.kind != TokenKind::quoted && typed.text == letter.text;
  };
  for (std::size_t begin = 0; !name.empty() && begin + name.size() <= tokens.size(); ++begin) {
    if (std::ranges::equal(tokens.subspan(begin, name.size()), name, is_same)) {
      (found[{begin, begin + name.size()}].*kind).insert(person);
    }
  }
}

BearersBySpan find_bearers(const People& people, const Sentence& sentence) {
  BearersBySpan found;
  for (PersonIndex index = 0; index < people.nameable().size(); ++index) {
    const Person& person = people.everyone[index];
    for (const std::string& alias : person.aliases) {
      mark(sentence, split_tokens(alias), index, &Bearers::of_whole, found);
    }
    const std::vector<Token> name = split_tokens(person.name);
    mark(sentence, name, index, &Bearers::of_whole, found);
    if (person.kind == PersonKind::human && name.size() > 1 &&
        name.front().kind == TokenKind::word) {
      mark(sentence, std::span(name).first(1), index, &Bearers::of_part, found);
      mark(sentence, std::span(name).last(1), index, &Bearers::of_part, found);
    }
  }
  return found;
}

bool is_likely_place(const Match& match) {
  const PlaceMeaning meaning = match.context.places.meaning_of(match.sentence.text_of(match.span));
  return meaning.is_main_name &&
         (meaning.is_in_library || World::get().place(meaning.places.front()).is_famous);
}

void add_known_name(const Grammar& grammar, const Match& match, const Bearers& bearers,
                    std::vector<Lexeme>& lexemes) {
  const auto& candidates = bearers.of_whole.empty() ? bearers.of_part : bearers.of_whole;
  const Person& person = match.context.life.people().everyone[*candidates.begin()];
  // A name that several have stays as it was typed, so that the search says so.
  Clause clause = mentions::stranger(match);
  if (candidates.size() == 1) {
    clause.people.front().who.name = person.name.empty() ? person.handle : person.name;
  }
  const place_odds::Spelling spelling = place_odds::spelling_of(match);
  const bool is_word = spelling.is_chinese
                           ? person.kind != PersonKind::human || spelling.tokens == 1
                           : spelling.familiarity != Familiarity::unknown && !spelling.is_marked;
  const bool is_keyword = !spelling.is_chinese && match.span.size() == 1 &&
                          grammar.find(match.sentence.tokens[match.span.begin].text);
  const auto size = static_cast<float>(match.span.size());
  float cost = is_word ? size - saving_over_word : sure_name;
  if (is_keyword || is_likely_place(match)) {
    cost = shared_name;
  }
  if (is_word && bearers.of_whole.empty() && !spelling.is_capitalised) {
    cost = place_odds::possible;
  }
  lexemes.push_back({"<name>", match.span, cost, clause});
  lexemes.push_back({"<cued_name>", match.span, sure_name, clause});
  if (is_word && !spelling.is_capitalised) {
    lexemes.push_back(
        {"<name_as_word>", match.span, size - saving_over_word / 2, clauses::word(match)});
  }
}

/// A first name that is no word, or a slip in a name of the library. The search says who is meant.
void add_unknown_name(const Grammar& grammar, const Match& match, std::vector<Lexeme>& lexemes) {
  constexpr std::size_t shortest_name = 3;
  constexpr std::size_t shortest_with_slip = 5;
  const Token& token = match.sentence.tokens[match.span.begin];
  if (token.kind != TokenKind::word || token.text.size() < shortest_name ||
      grammar.find(token.text) || familiarity_of(token.text) != Familiarity::unknown) {
    return;
  }
  const auto is_slip = [&token](const Person& person) {
    const std::string first_name = fold(person.name.substr(0, person.name.find(' ')));
    return token.text.size() >= shortest_with_slip && edit_distance(token.text, first_name) == 1;
  };
  const bool has_slipped = std::ranges::any_of(match.context.life.people().nameable(), is_slip);
  if ((has_slipped || is_given_name(token.text)) && !is_likely_place(match)) {
    const bool is_plainly_name = token.is_capitalised || has_slipped;
    lexemes.push_back({is_plainly_name ? "<given_name>" : "<small_given_name>", match.span, 0,
                       mentions::stranger(match)});
  }
}

}  // namespace

void add_person_names(const Grammar& grammar, const Context& context, const Sentence& sentence,
                      std::vector<Lexeme>& lexemes) {
  TokenSet named;
  for (const auto& [ends, bearers] : find_bearers(context.life.people(), sentence)) {
    const TokenSpan span{ends.first, ends.second};
    add_known_name(grammar, {context, sentence, span}, bearers, lexemes);
    named |= tokens_of(span);
  }
  for (std::size_t index = 0; index < sentence.tokens.size(); ++index) {
    if (!named[index]) {
      add_unknown_name(grammar, {context, sentence, {index, index + 1}}, lexemes);
    }
  }
}

}  // namespace shoebox
