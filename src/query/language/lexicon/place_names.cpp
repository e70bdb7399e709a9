#include "query/language/lexicon/place_names.h"

#include <algorithm>
#include <span>

#include "life/writing.h"
#include "query/language/lexicon/place_odds.h"

namespace shoebox {
namespace {

using namespace place_odds;

Clause in_place(std::string_view name) {
  return {.places = {{InPlace{std::string(name)}}}};
}

void add_reading(const Match& match, const Spelling& spelling, const Odds& odds,
                 std::string_view name, std::vector<Lexeme>& lexemes) {
  const auto tokens = static_cast<float>(spelling.tokens);
  if (odds.bare) {
    lexemes.push_back({"<place>", match.span, *odds.bare * tokens, in_place(name)});
  }
  if (odds.cued) {
    lexemes.push_back({"<cued_place>", match.span, *odds.cued * tokens, in_place(name)});
  }
  if (odds.bare == barely) {
    lexemes.push_back({"<homonym>", match.span, plausible * tokens, clauses::word(match)});
  }
}

void add_exact(const Match& match, const Spelling& spelling, const PlaceMeaning& meaning,
               std::vector<Lexeme>& lexemes) {
  const std::string_view typed = match.sentence.text_of(match.span);
  const Place place = World::get().place(meaning.places.front());
  const Odds odds = odds_of_name(match, spelling, meaning);
  // A far town's other name is less likely meant than the same word on a sign or a receipt.
  const bool is_far_fetched = !meaning.is_in_library && !meaning.is_main_name && !place.is_famous;
  if (is_far_fetched && odds.cued && !match.context.life.writing().pictures_with(typed).isEmpty()) {
    return;
  }
  // The plan shows the usual name, unless that would mean other places.
  const std::vector<PlaceId> usual = match.context.places.meaning_of(place.name).places;
  const bool is_same =
      meaning.is_main_name ? usual == meaning.places : std::ranges::count(usual, place.id) > 0;
  add_reading(match, spelling, odds, is_same ? place.name : typed, lexemes);
  if (meaning.is_main_name && odds.bare && *odds.bare < 1) {
    lexemes.push_back({"<full_name>", match.span});
  }
}

bool is_worth_guessing(const Match& match, const Spelling& spelling) {
  constexpr std::size_t most_words = 3;
  const auto tokens = std::span(match.sentence.tokens).subspan(match.span.begin, match.span.size());
  if (spelling.is_chinese) {
    const bool is_one_word =
        tokens.size() == 2 && spelling.is_whole_words && !tokens[1].starts_word;
    return tokens.size() > 1 && !is_one_word &&
           std::ranges::count(tokens, TokenKind::han, &Token::kind) == std::ssize(tokens);
  }
  return tokens.size() <= most_words && spelling.familiarity == Familiarity::unknown &&
         tokens.front().kind == TokenKind::word && tokens.back().kind == TokenKind::word;
}

void add_guess(const Match& match, const Spelling& spelling, const PlaceMeaning& exact,
               std::vector<Lexeme>& lexemes) {
  const World& world = World::get();
  LibraryPlaces& places = match.context.places;
  // "Austria" is no typo for Australia, even in a library that has only Australia.
  const Place named = exact.is_main_name ? world.place(exact.places.front()) : Place{};
  if (exact.is_in_library || named.is_famous || !is_worth_guessing(match, spelling)) {
    return;
  }
  for (const GuessedPlace& guess : places.guess(match.sentence.text_of(match.span))) {
    if (guess.resemblance != Resemblance::typo || named.population < large_town) {
      add_reading(match, spelling, odds_of_guess(spelling, guess, places.has(guess.id)),
                  world.place(guess.id).name, lexemes);
      return;
    }
  }
}

}  // namespace

void drop_nested_place_names(std::vector<Lexeme>& lexemes) {
  std::vector<TokenSpan> likely_names;
  for (const Lexeme& lexeme : lexemes) {
    if (lexeme.symbol == "<full_name>") {
      likely_names.push_back(lexeme.span);
    }
  }
  std::erase_if(lexemes, [&likely_names](const Lexeme& lexeme) {
    const auto holds_it = [&inner = lexeme.span](const TokenSpan& outer) {
      return outer.begin <= inner.begin && inner.end <= outer.end && inner.size() < outer.size();
    };
    const bool is_place = lexeme.symbol == "<place>" || lexeme.symbol == "<cued_place>";
    return is_place && std::ranges::any_of(likely_names, holds_it);
  });
}

void add_place_names(const Match& match, std::vector<Lexeme>& lexemes) {
  const Spelling spelling = spelling_of(match);
  if (spelling.letters < 2 || match.sentence.tokens[match.span.begin].kind == TokenKind::digits) {
    return;
  }
  const std::string_view typed = match.sentence.text_of(match.span);
  const PlaceMeaning meaning = match.context.places.meaning_of(typed);
  const std::vector<PlaceId> by_adjective = World::get().places_of_adjective(typed);
  for (const PlaceId place : by_adjective) {
    lexemes.push_back(
        {"<place_adjective>", match.span, likely, in_place(World::get().place(place).name)});
  }
  if (!by_adjective.empty() && !meaning.is_main_name) {
    return;
  }
  if (!meaning.places.empty()) {
    add_exact(match, spelling, meaning, lexemes);
  }
  if (by_adjective.empty()) {
    add_guess(match, spelling, meaning, lexemes);
  }
}

}  // namespace shoebox
