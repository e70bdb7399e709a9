#include "query/language/lexicon/place_odds.h"

#include <algorithm>
#include <span>

namespace shoebox::place_odds {
namespace {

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

std::optional<float> only_if(bool condition, float cost) {
  return condition ? std::optional(cost) : std::nullopt;
}

Odds odds_of_famous(const Spelling& spelling, bool is_main_name) {
  if (!is_main_name) {
    const bool is_word = spelling.familiarity != Familiarity::unknown;
    return is_word ? Odds{} : Odds{spelling.is_capitalised ? plausible : possible, plausible};
  }
  if (spelling.familiarity == Familiarity::everyday && !spelling.is_marked) {
    return {spelling.is_capitalised ? barely : possible, likely};
  }
  // The description stays near enough to be offered: a New York bagel may be eaten anywhere.
  constexpr float saving = 0.3F;
  return {1 - saving / static_cast<float>(spelling.tokens), likely};
}

Odds odds_of_obscure(const Spelling& spelling, const Place& place, bool is_main_name) {
  const bool is_word = spelling.familiarity != Familiarity::unknown;
  const bool is_large = place.population >= large_town || place.kind >= PlaceKind::province;
  if (!is_main_name) {
    return {std::nullopt, only_if(is_large && !is_word && !spelling.is_chinese, barely)};
  }
  if (is_word) {
    return {std::nullopt, only_if(is_large && spelling.is_marked, plausible)};
  }
  if (spelling.is_chinese) {
    // Two characters are as often an ordinary word.
    const bool is_long = spelling.letters > 2;
    return {only_if(is_long && place.population >= 10 * large_town, plausible),
            only_if(is_long || is_large, plausible)};
  }
  return {
      only_if(is_large && spelling.is_capitalised, barely),
      only_if(is_large || spelling.is_capitalised || place.population >= small_town, plausible)};
}

Odds odds_elsewhere(const Spelling& spelling, const Place& place, bool is_main_name) {
  if (!spelling.is_whole_words) {
    return {};
  }
  return place.is_famous ? odds_of_famous(spelling, is_main_name)
                         : odds_of_obscure(spelling, place, is_main_name);
}

}  // namespace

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
  spelling.tokens = has_article ? 1 : 0;
  for (const Token& token : tokens) {
    if (token.kind != TokenKind::punctuation) {
      spelling.familiarity = std::min(spelling.familiarity, familiarity_of(token.text));
      ++spelling.tokens;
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

Odds odds_of_name(const Match& match, const Spelling& spelling, const PlaceMeaning& meaning) {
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
  return odds;
}

Odds odds_of_guess(const Spelling& spelling, const GuessedPlace& guess, bool is_in_library) {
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
  // Two characters sound like some name too easily.
  const float needed_after_cue = spelling.letters > 2 ? 0.7F : trusted_sound_closeness;
  // A closer fit costs less, so that the name does not swallow the character beside it.
  const float cost = likely + (1 - guess.closeness);
  return {only_if(guess.closeness >= trusted_sound_closeness, cost),
          only_if(guess.closeness >= needed_after_cue, cost)};
}

}  // namespace shoebox::place_odds
