#include "query/profile/narrator.h"

#include <cctype>

#include <fmt/format.h>

#include "base/counting.h"
#include "life/people/kinship.h"
#include "life/people/naming.h"
#include "life/story/frames.h"
#include "life/writing.h"
#include "query/profile/itinerary.h"
#include "query/profile/occasions.h"
#include "query/profile/tally.h"
#include "query/profile/whereabouts.h"

namespace shoebox {
namespace {

using std::chrono::local_days;

constexpr std::size_t samples_of_event = 10;
constexpr std::size_t samples_of_trip = 32;
constexpr double share_for_event_theme = 0.33;
constexpr double share_for_trip_theme = 0.3;
constexpr std::size_t most_tags = 4;
constexpr std::size_t most_people_in_title = 3;
constexpr std::size_t most_people_in_summary = 8;

local_days day_of(Row row, const Snapshot& snapshot) {
  return frame_of(row, snapshot.moment(row)).day;
}

/// The first frame of each burst.
std::vector<Row> without_repeats(const Episode& episode, const Episodes& bursts) {
  std::vector<Row> rows = episode.rows;
  rows.erase(std::ranges::unique(rows, {}, [&](Row row) { return bursts.index_of(row); }).begin(),
             rows.end());
  return rows;
}

std::string listed_up_to(std::size_t most, std::vector<std::string> names) {
  if (names.size() > most) {
    const std::size_t others = names.size() - most + 1;
    names.resize(most);
    names.back() = counted(others, "other");
  }
  return listed(names);
}

std::string with_prefix(std::string_view prefix, const std::string& text) {
  return text.empty() ? "" : std::string(prefix) + text;
}

std::string familiar_name(const People& people, PersonIndex person) {
  const auto tie = people.me ? kinship(people, *people.me, person) : std::nullopt;
  if (tie && !tie->is_assumed && (tie->role == "mother" || tie->role == "father")) {
    return tie->role == "mother" ? "Mum" : "Dad";
  }
  return people.everyone[person].name;
}

bool is_birthday(const Person& person, local_days day) {
  const std::chrono::year_month_day date(day);
  const std::chrono::year_month_day born(person.born.value_or(day));
  return date.year() > born.year() && date.month() == born.month() && date.day() == born.day();
}

}  // namespace

Account Narrator::of_event(const Episode& event) {
  const Snapshot& snapshot = life_.snapshot();
  const MainTown town = main_town_of(event.rows, snapshot);
  const std::vector<PersonIndex> seen = named_people_in(event);
  Impression impression = impression_of(event, samples_of_event, share_for_event_theme);
  const std::string days =
      days_in_words(day_of(event.rows.front(), snapshot), day_of(event.rows.back(), snapshot));
  return with_details(
      {.title = activity(event, impression.theme) + company(seen) + with_prefix(", ", town.name) +
                with_prefix(", ", occasion(event, seen, town.country_code)),
       .summary = fmt::format("{} from {}, {}{}.", counted(event.rows.size(), "photo"),
                              weekday_and_hour(snapshot.moment(event.rows.front())), days,
                              with_prefix(", in ", town.in_words())),
       .place = town.in_words(),
       .tags = std::move(impression.tags),
       .written_summary = life_.writing().summary_of(RowSet(event.rows.size(), event.rows.data()))},
      event, seen);
}

Account Narrator::of_trip(const Episode& trip) {
  const Snapshot& snapshot = life_.snapshot();
  const local_days first = day_of(trip.rows.front(), snapshot);
  const local_days last = std::max(first, day_of(trip.rows.back(), snapshot));
  const std::string destination = destination_of(trip, life_.story(), snapshot);
  const std::vector<PersonIndex> seen = named_people_in(trip);
  Impression impression = impression_of(trip, samples_of_trip, share_for_trip_theme);

  const bool is_short = last - first <= std::chrono::days(2);
  std::string lead = "Trip" + with_prefix(" to ", destination);
  if (!impression.theme.empty() && impression.theme != "meal") {
    lead = impression.theme + with_prefix(" in ", destination);
  } else if (is_short && std::chrono::weekday(last) == std::chrono::Sunday) {
    lead = "Weekend" + with_prefix(" in ", destination);
  }
  return with_details({.title = lead + company(seen) + ", " + month_and_year(first),
                       .summary = fmt::format("{} over {}, {}.", counted(trip.rows.size(), "photo"),
                                              counted((last - first).count() + 1, "day"),
                                              days_in_words(first, last)),
                       .place = destination,
                       .tags = std::move(impression.tags)},
                      trip, seen);
}

const sight::VenueKind* Narrator::venue_of(Row row) {
  if (scenery_ == nullptr) {
    return nullptr;
  }
  const Story& story = life_.story();
  const auto index = story.visits.index_of(row);
  const Episode visit = index ? story.visits.all[*index] : Episode{.rows = {row}};
  const auto chances =
      scenery_->chances(life_.snapshot(), RowSet(visit.rows.size(), visit.rows.data()));
  const VenueGuess guess = judge_visit(visit, chances, story, life_.snapshot())
                               .of_photo(std::ranges::find(visit.rows, row) - visit.rows.begin());
  return guess.is_believed() ? &scenery_->venues()[guess.venue] : nullptr;
}

Narrator::Impression Narrator::impression_of(const Episode& episode, std::size_t samples,
                                             double share_for_theme) {
  const Snapshot& snapshot = life_.snapshot();
  std::vector<Row> rows = without_repeats(episode, life_.story().bursts);
  std::erase_if(rows,
                [&](Row row) { return scenery_ == nullptr || !snapshot.embedded().contains(row); });
  rows = sample_of(rows, samples);

  Tally<std::string> phrases;
  Tally<std::string> themes;
  for (const Row row : rows) {
    const std::vector<sight::Tag> tags = scenery_->tags(snapshot.embedding(row));
    const auto themed = std::ranges::find_if(tags, [](const sight::Tag& tag) {
      return tag.theme == "meal" || (!tag.theme.empty() && std::isupper(tag.theme.front()) != 0);
    });
    if (themed != tags.end()) {
      themes.add(themed->theme);
    }
    if (!tags.empty()) {
      phrases.add(tags.front().phrase);
    }
  }
  Impression impression;
  for (const auto& [phrase, count] : phrases.ranked()) {
    if (impression.tags.size() < most_tags) {
      impression.tags.push_back(phrase);
    }
  }
  if (const auto ranked = themes.ranked();
      !ranked.empty() && ranked.front().second >= share_for_theme * rows.size()) {
    impression.theme = ranked.front().first;
  }
  return impression;
}

std::vector<PersonIndex> Narrator::named_people_in(const Episode& episode) {
  const std::span<const Person> everyone = life_.people().nameable();
  const RowSet rows(episode.rows.size(), episode.rows.data());
  std::vector<PersonIndex> seen;
  for (PersonIndex index = 0; index < everyone.size(); ++index) {
    const Person& person = everyone[index];
    if (!person.name.empty() && person.kind != PersonKind::thing && person.seen.intersect(rows)) {
      seen.push_back(index);
    }
  }
  std::ranges::stable_sort(seen, std::greater{}, [&](PersonIndex index) {
    return everyone[index].seen.and_cardinality(rows);
  });
  return seen;
}

std::string Narrator::company(const std::vector<PersonIndex>& seen) {
  std::vector<std::string> names;
  for (const PersonIndex person : seen) {
    if (person != life_.people().me) {
      // Those beyond the first few are only counted.
      names.push_back(names.size() < most_people_in_title ? familiar_name(life_.people(), person)
                                                          : "");
    }
  }
  return with_prefix(" with ", listed_up_to(most_people_in_title, std::move(names)));
}

std::string Narrator::occasion(const Episode& event, const std::vector<PersonIndex>& seen,
                               const std::string& country_code) {
  const local_days day = day_of(event.rows.front(), life_.snapshot());
  for (const PersonIndex person : seen) {
    if (is_birthday(life_.people().everyone[person], day)) {
      return familiar_name(life_.people(), person) + "'s birthday";
    }
  }
  return feast_on(day, country_code);
}

/// What was done, else where, else when.
std::string Narrator::activity(const Episode& event, const std::string& theme) {
  if (!theme.empty() && theme != "meal") {
    return theme;
  }
  const Moment middle = life_.snapshot().moment(event.rows[event.rows.size() / 2]);
  if (theme == "meal") {
    return meal_at(middle);
  }
  // Two of three photos across the event must agree.
  Tally<const sight::VenueKind*> venues;
  for (const Row row : sample_of(event.rows, 3)) {
    venues.add(venue_of(row));
  }
  const auto [venue, count] = venues.ranked().front();
  if (venue != nullptr && count > 1 && !venue->title.empty()) {
    return venue->title;
  }
  return weekday_and_hour(middle);
}

Account Narrator::with_details(Account account, const Episode& episode,
                               const std::vector<PersonIndex>& seen) {
  for (const PersonIndex person : seen) {
    account.people.push_back(life_.people().everyone[person].name);
  }
  if (!seen.empty()) {
    account.summary +=
        fmt::format(" With {}.", listed_up_to(most_people_in_summary, account.people));
  }
  if (!account.tags.empty()) {
    account.summary += fmt::format(" They show {}.", listed(account.tags));
  }
  if (!episode.given_title.empty()) {
    account.title = episode.given_title;
  }
  return account;
}

}  // namespace shoebox
