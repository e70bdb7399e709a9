#include "query/imaginary_library.h"

#include "query/plan/when_notation.h"

namespace shoebox::testing {

Moment moment_at(const std::string& time, std::optional<Position> position) {
  Moment moment{.local = parse_day(time.substr(0, 10)).value(),
                .precision = TimePrecision::day,
                .position = position};
  if (time.size() > 10) {
    moment.local += std::chrono::hours(std::stoi(time.substr(11))) +
                    std::chrono::minutes(std::stoi(time.substr(14)));
    moment.precision = TimePrecision::second;
  }
  return moment;
}

ImaginaryLibrary::ImaginaryLibrary(std::vector<ImaginaryPhoto> photos)
    : photos_(std::move(photos)) {
  for (Row row = 0; row < photos_.size(); ++row) {
    all_.add(row);
    if (const auto position = photos_[row].moment.position) {
      for (const PlaceId place : World::get().places_at(*position)) {
        by_place_[place].add(row);
      }
    }
  }
  for (const auto& [place, rows] : by_place_) {
    places_.push_back(place);
  }
}

RowSet ImaginaryLibrary::in_place(PlaceId place) const {
  return by_place_.contains(place) ? by_place_.at(place) : RowSet{};
}

Sighting ImaginaryLibrary::find(const Snapshot&, const std::string& phrase,
                                const RowSet& candidates, std::span<const std::string>) {
  Sighting sighting{.scores = std::vector<float>(photos_.size())};
  for (const Row row : candidates) {
    if (photos_[row].shows.contains(phrase)) {
      sighting.matches.add(row);
      sighting.scores[row] = 0.9F;
    } else if (photos_[row].hints.contains(phrase)) {
      sighting.doubtful.add(row);
      sighting.scores[row] = 0.4F;
    }
  }
  return sighting;
}

}  // namespace shoebox::testing
