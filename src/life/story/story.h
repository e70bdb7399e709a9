#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "catalog/snapshot.h"
#include "records/note.h"

namespace shoebox {

/// Photos that belong together in time.
struct Episode {
  /// In the order in which they were taken. Never empty.
  std::vector<Row> rows;
  /// What the user called it; otherwise empty.
  std::string given_title;
};

/// Episodes of one kind, oldest first. No photo is in two.
struct Episodes {
  static constexpr std::uint32_t none = UINT32_MAX;

  std::vector<Episode> all;
  /// By row: a place in `all`, or `none`. May be shorter than the rows.
  std::vector<std::uint32_t> index_by_row;

  [[nodiscard]] std::optional<std::uint32_t> index_of(Row row) const {
    const bool is_in_one = row < index_by_row.size() && index_by_row[row] != none;
    return is_in_one ? std::optional(index_by_row[row]) : std::nullopt;
  }
};

/// Where someone lived for a time.
struct Home {
  Position position;
  std::chrono::local_days first_day;
  std::chrono::local_days last_day;
};

/// The shape of a life.
struct Story {
  /// Frames of one moment. Every photo is in one, most of them alone.
  Episodes bursts;
  /// Occasions: a meal, a walk, a party. One or two photos by themselves are in none.
  Episodes events;
  /// Unbroken stays at one spot, such as a zoo. Every photo with a clock time is in one.
  Episodes visits;
  /// Journeys that include a night away from home.
  Episodes trips;
  /// Oldest first, each from the day after the one before. Empty when no place is returned to.
  std::vector<Home> homes;
  /// The photos taken in the town that was home at the time.
  RowSet at_home;
};

/// What the photos alone tell of a story: the part that is slow to work out.
struct Outline {
  /// The photos with a date, in the order in which they were taken.
  std::vector<Row> rows;
  /// For each of those, its label as in frames.h.
  std::vector<std::uint32_t> bursts;
  std::vector<std::uint32_t> events;
  std::vector<std::uint32_t> visits;
  std::vector<std::uint32_t> trips;
  std::vector<Home> homes;
  RowSet at_home;
};

Outline outline_of(const Snapshot& snapshot);

inline constexpr const char* story_topic = "story";

/// `notes` are those of `story_topic`: the user's titles, merges and splits.
Story story_from(Outline outline, const Snapshot& snapshot, std::span<const Note> notes);

/// Both steps in turn.
Story derive_story(const Snapshot& snapshot, std::span<const Note> notes);

}  // namespace shoebox
