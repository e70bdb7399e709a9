#pragma once

#include <cstdint>
#include <optional>

#include "query/language/context.h"
#include "query/language/lexicon/dictionary.h"

/// How likely some words are to mean a place. Some town is called Beach, Bear or Panda, so this
/// weighs whether the library has the place, how famous it is, and whether the words are ordinary.
namespace shoebox::place_odds {

// Costs for each token. Left to describe the picture, a token costs 1.
inline constexpr float certain = 0.2F;
inline constexpr float likely = 0.6F;
inline constexpr float plausible = 0.8F;
inline constexpr float barely = 0.95F;
/// Loses to the description, but is near enough to be offered.
inline constexpr float possible = 1.1F;

inline constexpr std::uint32_t small_town = 5'000;
inline constexpr std::uint32_t large_town = 50'000;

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
  /// Punctuation aside.
  std::size_t tokens = 0;
};

Spelling spelling_of(const Match& match);

/// For words that are exactly the name of `meaning`'s places.
Odds odds_of_name(const Match& match, const Spelling& spelling, const PlaceMeaning& meaning);

Odds odds_of_guess(const Spelling& spelling, const GuessedPlace& guess, bool is_in_library);

}  // namespace shoebox::place_odds
