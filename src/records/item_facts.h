#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "records/file_facts.h"
#include "records/moment.h"

namespace shoebox {

/// Where an offset from UTC came from, the best first. The numbers are stored.
enum class OffsetSource : std::uint8_t {
  date = 0,       ///< Written with the winning date.
  position = 1,   ///< The zone at the item's position.
  gps_clock = 2,  ///< Local time minus GPS time.
  neighbour = 3,  ///< A guess: that of the nearest item within a day.
  home = 4,       ///< A guess: that of the home zone.
};

/// What the user has put right. It beats everything that files say.
struct Correction {
  /// Its source is taken to be DateSource::correction.
  std::optional<DateClaim> date;
  std::optional<Position> position;

  bool operator==(const Correction&) const = default;
};

/// What is known about one item, and where each fact came from.
struct ItemFacts {
  /// Always has an offset. Its position is a recorded one, never an estimate.
  Moment moment;
  DateSource date_source = DateSource::file_time;
  OffsetSource offset_source = OffsetSource::home;
  /// Set exactly when the moment has a position.
  std::optional<PositionSource> position_source;
  /// The main file's, with gaps filled from its companions and its name.
  Details details;

  bool operator==(const ItemFacts&) const = default;
};

}  // namespace shoebox
