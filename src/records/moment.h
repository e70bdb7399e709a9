#pragma once

#include <chrono>
#include <optional>

#include "records/position.h"

namespace shoebox {

/// How much of a capture time can be believed.
enum class TimePrecision {
  weak,    ///< Only the file's own time is known, which copying changes.
  day,     ///< The day is known; the clock reads midnight.
  second,  ///< The day and the clock time are known.
};

/// When and where a photo was taken: all that events and searches need to know about it.
struct Moment {
  /// What a clock on the wall showed.
  std::chrono::local_seconds local{};
  TimePrecision precision = TimePrecision::weak;
  /// Local time minus UTC.
  std::optional<std::chrono::minutes> utc_offset;
  std::optional<Position> position;
  /// True when the position is the event's, because the photo records none.
  bool position_is_estimated = false;

  bool operator==(const Moment&) const = default;
};

}  // namespace shoebox
