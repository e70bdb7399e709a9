#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace shoebox {

/// Photos that belong together in time: a meal, a walk, a party.
struct LifeEvent {
  /// That of its first photo.
  std::int64_t id = 0;
  /// The user's, or else one like "Dinner with Mum and Dad, Lyon, Christmas Eve".
  std::string title;
  bool title_is_given = false;
  /// A few short sentences.
  std::string summary;
  /// What a clock on the wall showed, at the first photo and the last.
  std::chrono::local_seconds start{};
  std::chrono::local_seconds end{};
  /// Empty when unknown.
  std::string place;
  /// The names of those who are seen, the most often seen first.
  std::vector<std::string> people;
  /// What is seen most often.
  std::vector<std::string> tags;
  /// Ids, in the order in which the photos were taken.
  std::vector<std::int64_t> photos;
  std::optional<std::int64_t> cover;
  /// Selects its photos, as a search accepts it.
  std::string plan;
};

/// The days that a trip spent in one town.
struct TripLeg {
  /// Empty when unknown.
  std::string place;
  std::chrono::local_days first_day{};
  std::chrono::local_days last_day{};
  std::vector<std::int64_t> photos;
};

/// A journey away from home.
struct Trip {
  LifeEvent whole;
  std::vector<TripLeg> legs;
};

}  // namespace shoebox
