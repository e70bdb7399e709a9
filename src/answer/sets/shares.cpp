#include "answer/sets/shares.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/counting.h"
#include "catalog/row_sets.h"
#include "life/people/naming.h"
#include "life/story/story.h"

namespace shoebox::answer {
namespace {

using namespace std::chrono;

constexpr std::array<std::string_view, 12> month_names{
    "January", "February", "March",     "April",   "May",      "June",
    "July",    "August",   "September", "October", "November", "December"};
constexpr std::array<std::string_view, 7> weekday_names{
    "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};

/// Visits nearer than this were to one venue.
constexpr double venue_kilometres = 1.5;
/// Photos of a holiday that are further apart are of different years' ones.
constexpr days between_holidays{120};

std::optional<Key> key_of(Unit unit) {
  static const std::map<Unit, Key> keys{
      {Unit::photo, Key::photo},     {Unit::moment, Key::burst},  {Unit::event, Key::event},
      {Unit::time, Key::occasion},   {Unit::day, Key::day},       {Unit::week, Key::week},
      {Unit::year, Key::year},       {Unit::trip, Key::trip},     {Unit::city, Key::city},
      {Unit::country, Key::country}, {Unit::person, Key::person}, {Unit::venue, Key::visit},
      {Unit::holiday, Key::day}};
  const auto found = keys.find(unit);
  return found == keys.end() ? std::nullopt : std::optional(found->second);
}

std::string place_name(GroupId id) {
  return std::string(World::get().place(static_cast<PlaceId>(id)).name);
}

/// Its city, if it has only one; else its countries.
std::string whereabouts_of(Inquiry& inquiry, const RowSet& rows) {
  const RowSet away = rows - inquiry.evaluator.life().story().at_home;
  const RowSet& located = away.isEmpty() ? rows : away;
  const std::vector<Share> cities = shares_by(inquiry, Unit::city, located);
  return labels_of(cities.size() == 1 ? cities : shares_by(inquiry, Unit::country, located));
}

std::string label_of(Inquiry& inquiry, Unit unit, const Group& group) {
  if (unit == Unit::city || unit == Unit::country) {
    return place_name(group.id);
  }
  if (unit == Unit::person) {
    return display_name(inquiry.people().everyone.at(group.id));
  }
  if (unit == Unit::year) {
    return std::to_string(group.id);
  }
  if (unit == Unit::trip) {
    const Episode& trip = inquiry.evaluator.life().story().trips.all.at(group.id);
    return trip.given_title.empty()
               ? whereabouts_of(inquiry, RowSet(trip.rows.size(), trip.rows.data()))
               : trip.given_title;
  }
  const auto days = days_of(inquiry, group.rows);
  return days ? iso_day(days->first) : "no date";
}

/// The smallest, where places of one kind overlap.
PlaceId place_around(Position position, PlaceKind kind) {
  const std::vector<PlaceId> around = World::get().places_at(position);
  return *std::ranges::find(around, kind, [](PlaceId id) { return World::get().place(id).kind; });
}

using RowsByLabel = std::map<std::string, RowSet>;

RowsByLabel rows_by_place(const Snapshot& snapshot, PlaceKind kind, const RowSet& rows) {
  std::map<PlaceId, RowSet> by_place;
  RowSet placed;
  RowSet contested;
  for (const PlaceId id : snapshot.places()) {
    if (World::get().place(id).kind == kind) {
      const RowSet& there = by_place[id] = snapshot.in_place(id) & rows;
      contested |= there & placed;
      placed |= there;
    }
  }
  for (auto& [id, there] : by_place) {
    there -= contested;
  }
  for (const Row row : contested) {
    by_place[place_around(*snapshot.moment(row).position, kind)].add(row);
  }
  RowsByLabel by_label;
  for (const auto& [id, there] : by_place) {
    by_label[std::string(World::get().place(id).name)] |= there;
  }
  return by_label;
}

/// For the units of time that no key stands for. Empty when the photo has none.
std::string label_of(Unit unit, const Moment& moment) {
  if (moment.precision == TimePrecision::weak) {
    return "";
  }
  const Day day = floor<days>(moment.local);
  const unsigned month_index = static_cast<unsigned>(civil(day).month()) - 1;
  if (unit == Unit::month) {
    return std::string(month_names.at(month_index));
  }
  if (unit == Unit::weekday) {
    return std::string(weekday_names.at(weekday(day).c_encoding()));
  }
  if (unit == Unit::season) {
    const unsigned shift = moment.position && moment.position->latitude < 0 ? 4 : 10;
    return std::string(season_names.at((month_index + shift) % 12 / 3));
  }
  return moment.precision == TimePrecision::second
             ? fmt::format("{:02}:00", floor<hours>(moment.local - day).count())
             : "";
}

RowsByLabel rows_by_time(const Snapshot& snapshot, Unit unit, const RowSet& rows) {
  std::map<std::string, RowSetBuilder> builders;
  // Neighbouring photos mostly share all that a label goes by.
  std::tuple<local_time<hours>, TimePrecision, bool> last;
  RowSetBuilder* builder = nullptr;
  for_each_row(rows, [&](Row row) {
    const Moment moment = snapshot.moment(row);
    const std::tuple telling(floor<hours>(moment.local), moment.precision,
                             moment.position && moment.position->latitude < 0);
    if (std::exchange(last, telling) != telling || builder == nullptr) {
      builder = &builders[label_of(unit, moment)];
    }
    builder->add(row);
  });
  RowsByLabel by_label;
  for (auto& [label, members] : builders) {
    by_label[label] = members.take();
  }
  return by_label;
}

std::vector<Share> shares_by_label(const Snapshot& snapshot, Unit unit, const RowSet& rows) {
  static const std::map<Unit, PlaceKind> kinds{{Unit::district, PlaceKind::district},
                                               {Unit::province, PlaceKind::province},
                                               {Unit::continent, PlaceKind::continent}};
  std::vector<Share> shares;
  for (auto& [label, members] : kinds.contains(unit) ? rows_by_place(snapshot, kinds.at(unit), rows)
                                                     : rows_by_time(snapshot, unit, rows)) {
    if (!label.empty() && !members.isEmpty()) {
      shares.push_back({label, std::move(members)});
    }
  }
  std::ranges::sort(shares, {}, [](const Share& share) { return share.rows.minimum(); });
  return shares;
}

/// Joins the visits to one venue, or the days of one holiday.
std::vector<Group> joined(const Snapshot& snapshot, Unit unit, std::vector<Group> groups) {
  const auto belong_together = [unit](const Moment& one, const Moment& other) {
    constexpr double surely_apart_degrees = venue_kilometres / 100;
    if (unit == Unit::holiday) {
      return abs(one.local - other.local) < between_holidays;
    }
    if (!one.position || !other.position) {
      return floor<days>(one.local) == floor<days>(other.local);
    }
    return std::abs(one.position->latitude - other.position->latitude) < surely_apart_degrees &&
           kilometres_between(*one.position, *other.position) < venue_kilometres;
  };
  std::vector<Group> kept;
  // Of the lowest row of each.
  std::vector<Moment> moments;
  for (Group& group : groups) {
    const Moment moment = snapshot.moment(group.rows.minimum());
    const auto same = std::ranges::find_if(
        moments, [&](const Moment& earlier) { return belong_together(earlier, moment); });
    if (same == moments.end()) {
      kept.push_back(std::move(group));
      moments.push_back(moment);
    } else {
      RowSet& rows = kept[same - moments.begin()].rows;
      rows |= group.rows;
      *same = snapshot.moment(rows.minimum());
    }
  }
  return kept;
}

bool is_joined(Unit unit) {
  return unit == Unit::venue || unit == Unit::holiday;
}

std::vector<Group> groups_by(Inquiry& inquiry, Unit unit, const RowSet& rows) {
  std::vector<Group> groups = inquiry.evaluator.keys().group(*key_of(unit), rows);
  return is_joined(unit) ? joined(inquiry.snapshot(), unit, std::move(groups)) : groups;
}

}  // namespace

std::vector<Share> shares_by(Inquiry& inquiry, Unit unit, const RowSet& rows) {
  std::vector<Share> shares;
  if (key_of(unit)) {
    for (Group& group : groups_by(inquiry, unit, rows)) {
      std::string label = label_of(inquiry, unit, group);
      shares.push_back({std::move(label), std::move(group.rows)});
    }
  } else {
    shares = shares_by_label(inquiry.snapshot(), unit, rows);
  }
  for (Share& share : shares) {
    share.count = count_of(inquiry, Unit::moment, share.rows);
  }
  return shares;
}

std::size_t count_of(Inquiry& inquiry, Unit unit, const RowSet& rows) {
  if (unit == Unit::photo) {
    return rows.cardinality();
  }
  if (unit == Unit::month) {
    return inquiry.evaluator.keys().count(Key::month, rows);
  }
  if (key_of(unit) && !is_joined(unit)) {
    return inquiry.evaluator.keys().count(*key_of(unit), rows);
  }
  return key_of(unit) ? groups_by(inquiry, unit, rows).size()
                      : shares_by_label(inquiry.snapshot(), unit, rows).size();
}

void rank(Inquiry& inquiry, std::vector<Share>& shares, Unit measure) {
  for (Share& share : shares) {
    share.count = count_of(inquiry, measure, share.rows);
  }
  std::ranges::stable_sort(shares, std::greater(), &Share::count);
}

std::vector<Share> picked(const Question& question, std::vector<Share> ranked) {
  if (question.times) {
    std::erase_if(ranked, [&question](const Share& share) {
      return !question.times->holds(static_cast<int>(share.count));
    });
  } else if (question.pick != Pick::all && !ranked.empty()) {
    const bool wants_least = question.pick == Pick::least || question.pick == Pick::shortest;
    const std::size_t wanted = (wants_least ? ranked.back() : ranked.front()).count;
    std::erase_if(ranked, [wanted](const Share& share) { return share.count != wanted; });
  }
  return ranked;
}

Unit measure_of(const Question& question) {
  const bool is_about_times = question.pick != Pick::all && !question.set.is_about_photos;
  return question.times || is_about_times ? Unit::time : Unit::moment;
}

std::string labels_of(const std::vector<Share>& shares) {
  std::string labels;
  for (const Share& share : shares) {
    labels += (labels.empty() ? "" : " and ") + share.label;
  }
  return labels;
}

RowSet rows_of(const std::vector<Share>& shares) {
  std::vector<const RowSet*> sets(shares.size());
  std::ranges::transform(shares, sets.begin(), [](const Share& share) { return &share.rows; });
  return sets.empty() ? RowSet{} : RowSet::fastunion(sets.size(), sets.data());
}

std::optional<DateRange> days_of(Inquiry& inquiry, const RowSet& rows) {
  return Chronology::of(inquiry.evaluator.life()).dates_of(rows);
}

std::string iso_day(Day day) {
  const year_month_day date = civil(day);
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
}

std::string spoken(const DateRange& days) {
  const auto spoken_day = [](Day day) {
    const year_month_day date = civil(day);
    return fmt::format("{} {} {}", static_cast<unsigned>(date.day()),
                       month_names.at(static_cast<unsigned>(date.month()) - 1),
                       static_cast<int>(date.year()));
  };
  return spoken_day(days.first) + (days.first == days.last ? "" : " to " + spoken_day(days.last));
}

std::string counted(std::uint64_t count, Unit unit) {
  const std::string_view name = unit == Unit::holiday ? "time" : name_of(unit);
  if (count != 1 && unit == Unit::person) {
    return with_commas(count) + " people";
  }
  if (count != 1 && (unit == Unit::city || unit == Unit::country)) {
    return shoebox::counted(count, name.substr(0, name.size() - 1), "ies");
  }
  return shoebox::counted(count, name);
}

}  // namespace shoebox::answer
