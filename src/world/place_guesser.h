#pragma once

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

/// Finds, among a few thousand places, those that a name nearly fits. It is asked about every
/// short span of a sentence, so a miss is cheap. Thread-safe.
class PlaceGuesser {
 public:
  explicit PlaceGuesser(std::span<const PlaceId> places);

  /// The closest comes first. Famous places are considered too, for typos.
  [[nodiscard]] std::vector<GuessedPlace> guess(std::string_view name) const;
};

}  // namespace shoebox
