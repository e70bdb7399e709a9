#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "records/identifiers.h"

namespace shoebox {

enum class Resemblance {
  part_of_name,  ///< "Frankfurt" for "Frankfurt am Main".
  typo,          ///< One slip, or two in a long name.
  sound,         ///< Chinese characters that spell the sound of a foreign name.
};

struct GuessedPlace {
  PlaceId id{};
  Resemblance resemblance = Resemblance::typo;
  /// From 0 to 1, where 1 is as good as this kind of resemblance gets.
  float closeness = 0;
};

/// From this closeness, a guess by sound can be taken without any other sign of a place.
constexpr float trusted_sound_closeness = 0.8F;

/// Finds, among a few thousand places, those that a name nearly fits. It is asked about every
/// short span of a sentence, so a miss is cheap. Thread-safe.
class PlaceGuesser {
 public:
  explicit PlaceGuesser(std::span<const PlaceId> places);

  /// The closest comes first. Famous places are considered too, for typos.
  [[nodiscard]] std::vector<GuessedPlace> guess(std::string_view name) const;

 private:
  struct Candidate {
    std::string_view key;
    PlaceId id{};
    /// One bit for each letter in the key, which rules out most typos at once.
    std::uint32_t letters = 0;
    bool is_given = false;
  };

  void add_longer_names(std::string_view key, std::vector<GuessedPlace>& guesses) const;
  void add_typos(std::string_view key, std::vector<GuessedPlace>& guesses) const;
  void add_sounds(std::string_view key, std::vector<GuessedPlace>& guesses) const;

  /// The names of the given places, then the famous names.
  std::vector<Candidate> candidates_;
};

}  // namespace shoebox
