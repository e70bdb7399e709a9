#include "query/imaginary_library.h"

#include "life/events.h"
#include "query/plan/when_notation.h"
#include "world/folding.h"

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

ImaginaryLibrary::ImaginaryLibrary(std::vector<ImaginaryPhoto> photos, People people, Traits traits)
    : photos_(std::move(photos)), people_(std::move(people)), traits_(std::move(traits)) {
  find_events();
  find_people();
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

void ImaginaryLibrary::find_events() {
  std::vector<Row> timed;
  for (Row row = 0; row < photos_.size(); ++row) {
    if (moment(row).precision == TimePrecision::second) {
      timed.push_back(row);
    }
  }
  std::ranges::stable_sort(timed, {}, [this](Row row) { return instant_of(moment(row)); });
  std::vector<Moment> moments;
  std::ranges::transform(timed, std::back_inserter(moments),
                         [this](Row row) { return moment(row); });
  const std::vector<Placement> placements = group_into_events(moments);
  events_.resize(photos_.size());
  for (std::size_t index = 0; index < timed.size(); ++index) {
    events_[timed[index]] = placements[index].event;
  }
}

void ImaginaryLibrary::find_people() {
  for (Row row = 0; row < photos_.size(); ++row) {
    people_.face_counts.push_back(photos_[row].strangers);
    for (Person& person : people_.everyone) {
      if (photos_[row].people.contains(person.name.empty() ? person.handle : person.name)) {
        person.seen.add(row);
        people_.face_counts[row] += person.kind == PersonKind::human ? 1 : 0;
      }
    }
  }
}

const Story& ImaginaryLibrary::story() {
  if (!story_) {
    story_ = derive_story(*this, {});
  }
  return *story_;
}

RowSet ImaginaryLibrary::holding(std::string_view words,
                                 std::string ImaginaryPhoto::* field) const {
  RowSet rows;
  for (const Row row : all_) {
    if (fold(photos_[row].*field).find(fold(words)) != std::string::npos) {
      rows.add(row);
    }
  }
  return rows;
}

RowSet ImaginaryLibrary::pictures_with(std::string_view words) {
  return holding(words, &ImaginaryPhoto::text);
}

RowSet ImaginaryLibrary::labelled_with(std::string_view words) {
  return holding(words, &ImaginaryPhoto::caption);
}

RowSet ImaginaryLibrary::in_place(PlaceId place) const {
  return by_place_.contains(place) ? by_place_.at(place) : RowSet{};
}

Sighting ImaginaryLibrary::find(const Snapshot&, const std::string& phrase,
                                const RowSet& candidates, std::span<const std::string>) {
  Sighting sighting;
  std::vector<float> scores(photos_.size());
  for (const Row row : candidates) {
    if (photos_[row].shows.contains(phrase)) {
      sighting.matches.add(row);
      scores[row] = 0.9F;
    } else if (photos_[row].hints.contains(phrase)) {
      sighting.doubtful.add(row);
      scores[row] = 0.4F;
    }
  }
  sighting.scores = Scores(std::move(scores));
  return sighting;
}

}  // namespace shoebox::testing
