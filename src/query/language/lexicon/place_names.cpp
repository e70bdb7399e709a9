#include "query/language/lexicon/place_names.h"

#include <algorithm>
#include <span>

#include "query/language/lexicon/dictionary.h"

namespace shoebox {
namespace {

// Costs for each token. Left to describe the picture, a token costs 1.
constexpr float certain = 0.2F;
constexpr float likely = 0.6F;
constexpr float plausible = 0.8F;
constexpr float barely = 0.95F;
/// Loses to the description, but is near enough to be offered.
constexpr float possible = 1.1F;

constexpr std::uint32_t small_town = 5'000;
constexpr std::uint32_t large_town = 50'000;

/// What it costs to read the words as a place, without and with a cue.
struct Odds {
  std::optional<float> bare;
  std::optional<float> cued;
};

/// What the words look like, apart from any place that they name.
struct Spelling {
  Familiarity familiarity = Familiarity::unknown;
  bool is_chinese = false;
  bool is_capitalised = false;
  /// Capitalised where neither the start of a sentence nor a title would explain it.
  bool is_marked = false;
  bool is_whole_words = false;
  std::size_t letters = 0;
  std::size_t tokens = 0;
};

/// Whether the other words are mostly not English. Any word may then be some far town's name.
bool is_in_other_language(const Match& match) {
  int english = 0;
  int foreign = 0;
  for (std::size_t index = 0; index < match.sentence.tokens.size(); ++index) {
    const Token& token = match.sentence.tokens[index];
    if (token.kind == TokenKind::word && (index < match.span.begin || index >= match.span.end)) {
      ++(familiarity_of(token.text) == Familiarity::unknown ? foreign : english);
    }
  }
  return foreign >= 2 && foreign > 2 * english;
}

Spelling spelling_of(const Match& match) {
  const Sentence& sentence = match.sentence;
  auto tokens = std::span(sentence.tokens).subspan(match.span.begin, match.span.size());
  // "The bath" is no more a place than "bath", though "the US" is.
  const bool has_article = tokens.size() > 1 && tokens.front().text == "the";
  tokens = tokens.subspan(has_article ? 1 : 0);

  Spelling spelling{.familiarity = Familiarity::everyday,
                    .is_chinese = tokens.front().kind == TokenKind::han,
                    .is_capitalised = tokens.front().is_capitalised,
                    .is_whole_words = sentence.is_word_boundary(match.span.begin) &&
                                      sentence.is_word_boundary(match.span.end)};
  spelling.tokens = match.span.size();
  for (const Token& token : tokens) {
    if (token.kind != TokenKind::punctuation) {
      spelling.familiarity = std::min(spelling.familiarity, familiarity_of(token.text));
      spelling.letters += token.kind == TokenKind::han ? 1 : token.text.size();
    }
  }
  if (has_article && spelling.letters == 2) {
    spelling.familiarity = Familiarity::unknown;
    spelling.letters += 3;
  }
  const bool has_small_letters = std::ranges::any_of(sentence.tokens, [](const Token& token) {
    return token.kind != TokenKind::punctuation && !token.is_capitalised;
  });
  spelling.is_marked =
      spelling.is_capitalised && has_small_letters && &tokens.front() != &sentence.tokens.front();
  return spelling;
}

Odds odds_in_library(const Spelling& spelling, const Place& place, bool is_main_name) {
  const Familiarity ordinary_from = place.is_famous ? Familiarity::everyday : Familiarity::known;
  if (spelling.familiarity < ordinary_from || spelling.is_marked) {
    return {is_main_name ? certain : plausible, is_main_name ? certain : likely};
  }
  if (!is_main_name) {
    return {};
  }
  return place.is_famous ? Odds{barely, certain} : Odds{possible, plausible};
}

Odds odds_elsewhere(const Spelling& spelling, const Place& place, bool is_main_name) {
  const bool is_word = spelling.familiarity != Familiarity::unknown;
  if (!spelling.is_whole_words) {
    return {};
  }
  if (place.is_famous && is_main_name) {
    if (spelling.familiarity != Familiarity::everyday || spelling.is_marked) {
      // The description stays near enough to be offered: a New York bagel may be eaten anywhere.
      constexpr float saving = 0.3F;
      return {1 - saving / static_cast<float>(spelling.tokens), likely};
    }
    return {spelling.is_capitalised ? barely : possible, likely};
  }
  if (place.is_famous) {
    return is_word ? Odds{} : Odds{spelling.is_capitalised ? plausible : possible, plausible};
  }
  if (!is_main_name || (is_word && !spelling.is_marked)) {
    return {};
  }
  const bool is_large = place.population >= large_town || place.kind >= PlaceKind::province;
  if (spelling.is_chinese) {
    // Two characters are as often an ordinary word.
    const bool is_long = spelling.letters > 2;
    return {
        is_long && place.population >= 10 * large_town ? std::optional(plausible) : std::nullopt,
        is_long || is_large ? std::optional(plausible) : std::nullopt};
  }
  const bool is_cued_enough =
      is_large || (!is_word && (spelling.is_capitalised || place.population >= small_town));
  return {is_large && !is_word && spelling.is_capitalised ? std::optional(barely) : std::nullopt,
          is_cued_enough ? std::optional(plausible) : std::nullopt};
}

Odds odds_of_guess(const Spelling& spelling, const GuessedPlace& guess, bool is_in_library) {
  constexpr float trusted_sound_after_cue = 0.7F;
  switch (guess.resemblance) {
    case Resemblance::part_of_name:
      return is_in_library ? Odds{likely, certain} : Odds{};
    case Resemblance::typo:
      if (spelling.is_chinese) {
        return {};
      }
      return is_in_library ? Odds{plausible, likely} : Odds{std::nullopt, barely};
    case Resemblance::sound:
      break;
  }
  // A closer fit costs less, so that the name does not swallow the character beside it.
  const float cost = likely + (1 - guess.closeness);
  return {guess.closeness >= trusted_sound_closeness ? std::optional(cost) : std::nullopt,
          guess.closeness >= trusted_sound_after_cue ? std::optional(cost) : std::nullopt};
}

Clause in_place(std::string_view name) {
  return {.places = {{InPlace{std::string(name)}}}};
}

void add_reading(const Match& match, const Odds& odds, std::string_view name,
                 std::vector<Lexeme>& lexemes) {
  const auto tokens = static_cast<float>(match.span.size());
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
  Odds odds = meaning.is_in_library ? odds_in_library(spelling, place, meaning.is_main_name)
                                    : odds_elsewhere(spelling, place, meaning.is_main_name);
  const bool is_beyond_doubt =
      meaning.is_in_library || (meaning.is_main_name && place.kind >= PlaceKind::country);
  if (!is_beyond_doubt && is_in_other_language(match)) {
    odds.bare.reset();
  }
  // Two small letters are a word in some language ("la", "de"), unless they are ours: "uk".
  const bool is_initials = std::ranges::none_of(typed, [](char letter) { return letter >= 'a'; });
  if (!spelling.is_chinese && spelling.letters <= 2) {
    const bool is_country = place.kind == PlaceKind::country && meaning.is_main_name;
    if (is_initials && place.is_famous) {
      odds = {likely, certain};
    } else if (!is_country || spelling.familiarity != Familiarity::unknown) {
      odds = {std::nullopt,
              spelling.familiarity == Familiarity::everyday ? std::nullopt : odds.cued};
    }
  }
  // The plan shows the usual name, unless that would mean other places.
  const bool is_same = match.context.places.meaning_of(place.name).places == meaning.places;
  add_reading(match, odds, is_same ? place.name : typed, lexemes);
  if (meaning.is_main_name && odds.bare && *odds.bare < 1) {
    lexemes.push_back({"<full_name>", match.span});
  }
}

bool is_worth_guessing(const Match& match, const Spelling& spelling) {
  constexpr std::size_t most_words = 3;
  const auto tokens = std::span(match.sentence.tokens).subspan(match.span.begin, match.span.size());
  if (spelling.is_chinese) {
    return tokens.size() > 1 &&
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
      add_reading(match, odds_of_guess(spelling, guess, places.has(guess.id)),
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
