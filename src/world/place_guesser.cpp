#include "world/place_guesser.h"

#include <bit>
#include <cstdlib>
#include <string>

#include "world/folding.h"
#include "world/sound_matcher.h"
#include "world/world_file.h"

namespace shoebox {
namespace {

using namespace world_format;

/// Shorter names are one slip away from too many words. In bytes, so that Chinese needs four.
constexpr std::size_t shortest_typo = 5;
constexpr std::size_t shortest_chinese_typo = 12;
constexpr std::size_t shortest_with_two_slips = 9;
constexpr std::size_t shortest_part = 4;
/// Words that begin the names of more places than this, like "Santa", single none out.
constexpr std::size_t most_namesakes = 12;
constexpr float least_sound_closeness = 0.4F;

std::uint32_t letters_in(std::string_view key) {
  std::uint32_t letters = 0;
  for (const char letter : key) {
    if (letter >= 'a' && letter <= 'z') {
      letters |= 1U << (letter - 'a');
    }
  }
  return letters;
}

int allowed_slips(std::string_view key) {
  if (letters_in(key) == 0) {
    return key.size() >= shortest_chinese_typo ? 1 : 0;
  }
  if (key.size() >= shortest_with_two_slips) {
    return 2;
  }
  return key.size() >= shortest_typo ? 1 : 0;
}

std::size_t character_count(std::string_view text) {
  const auto starts_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  return std::ranges::count_if(text, starts_character);
}

bool begins_many_names(const std::string& beginning) {
  const WorldFile& file = WorldFile::get();
  const auto names = file.records<Name>(Section::names);
  const auto key_of = [&](const Name& name) { return file.text(name.key); };
  std::vector<PlaceId> places;
  for (auto name = std::ranges::lower_bound(names, std::string_view(beginning), {}, key_of);
       name != names.end() && key_of(*name).starts_with(beginning); ++name) {
    if (name->standing == NameStanding::main &&
        std::ranges::find(places, name->place) == places.end()) {
      places.push_back(name->place);
    }
    if (places.size() > most_namesakes) {
      return true;
    }
  }
  return false;
}

/// Keeps the best guess of each place.
void keep(GuessedPlace guess, std::vector<GuessedPlace>& guesses) {
  const auto known = std::ranges::find(guesses, guess.id, &GuessedPlace::id);
  if (known == guesses.end()) {
    guesses.push_back(guess);
  } else if (known->closeness < guess.closeness) {
    *known = guess;
  }
}

}  // namespace

PlaceGuesser::PlaceGuesser(std::span<const PlaceId> places) {
  const WorldFile& file = WorldFile::get();
  const auto add = [&](Text text, PlaceId id, bool is_given) {
    const std::string_view key = file.text(text);
    candidates_.push_back({key, id, letters_in(key), is_given});
  };
  for (const PlaceId id : places) {
    for (const Text key : file.records<Text>(Section::place_names, file.place(id).names)) {
      add(key, id, true);
    }
  }
  for (const Name& name : file.records<Name>(Section::famous_names)) {
    add(name.key, name.place, false);
  }
}

std::vector<GuessedPlace> PlaceGuesser::guess(std::string_view name) const {
  const std::string key = name_key(name);
  std::vector<GuessedPlace> guesses;
  add_longer_names(key, guesses);
  add_typos(key, guesses);
  add_sounds(key, guesses);
  std::ranges::stable_sort(guesses, std::greater{}, &GuessedPlace::closeness);
  return guesses;
}

void PlaceGuesser::add_longer_names(std::string_view key,
                                    std::vector<GuessedPlace>& guesses) const {
  // A short last word is a link to the rest, as in "Frankfurt am".
  if (key.substr(key.rfind(' ') + 1).size() < shortest_part) {
    return;
  }
  const std::string beginning = std::string(key) + ' ';
  for (const Candidate& candidate : candidates_) {
    if (!candidate.is_given) {
      break;
    }
    if (candidate.key.starts_with(beginning)) {
      if (begins_many_names(beginning)) {
        return;
      }
      const float share = static_cast<float>(key.size()) / static_cast<float>(candidate.key.size());
      keep({candidate.id, Resemblance::part_of_name, (1 + share) / 2}, guesses);
    }
  }
}

void PlaceGuesser::add_typos(std::string_view key, std::vector<GuessedPlace>& guesses) const {
  const int allowed = allowed_slips(key);
  if (allowed == 0) {
    return;
  }
  const std::uint32_t letters = letters_in(key);
  const auto length = static_cast<float>(character_count(key));
  // A wrong Chinese character keeps the length, and a slip alters at most two letters' bits.
  const int longest_change = letters == 0 ? 0 : allowed;
  for (const Candidate& candidate : candidates_) {
    if (std::abs(std::ssize(candidate.key) - std::ssize(key)) > longest_change ||
        std::popcount(candidate.letters ^ letters) > 2 * allowed) {
      continue;
    }
    // Few slips are in the first letter, and famous places are many.
    if (!candidate.is_given && candidate.key.front() != key.front()) {
      continue;
    }
    const int slips = edit_distance(key, candidate.key);
    if (slips > 0 && slips <= std::min(allowed, allowed_slips(candidate.key))) {
      keep({candidate.id, Resemblance::typo, 1 - static_cast<float>(slips) / length}, guesses);
    }
  }
}

void PlaceGuesser::add_sounds(std::string_view key, std::vector<GuessedPlace>& guesses) const {
  const auto matcher = SoundMatcher::of(key);
  if (!matcher) {
    return;
  }
  for (const Candidate& candidate : candidates_) {
    if (!candidate.is_given) {
      break;
    }
    // The first word may be all that is spelled, as for Rothenburg ob der Tauber.
    const std::string_view first_word = candidate.key.substr(0, candidate.key.find(' '));
    float closeness = matcher->closeness(candidate.key);
    if (first_word != candidate.key && first_word.size() > shortest_part) {
      const float of_part = matcher->closeness(first_word);
      if (of_part > std::max(closeness, least_sound_closeness) &&
          !begins_many_names(std::string(first_word) + ' ')) {
        closeness = of_part;
      }
    }
    if (closeness >= least_sound_closeness) {
      keep({candidate.id, Resemblance::sound, closeness}, guesses);
    }
  }
}

}  // namespace shoebox
