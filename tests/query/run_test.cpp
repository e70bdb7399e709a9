#include <algorithm>

#include <gmock/gmock.h>

#include "query/imaginary_library.h"
#include "query/plan/notation.h"
#include "query/random_plans.h"
#include "query/run/findings.h"

namespace shoebox::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

// The slow, obvious evaluator: one photo at a time, straight from each operator's definition.

bool is_on_day(const When& when, Day day, bool is_southern) {
  const auto date = civil(day);
  const unsigned month = static_cast<unsigned>(date.month());
  const unsigned day_of_month = static_cast<unsigned>(date.day());
  const auto season = static_cast<Season>((month + (is_southern ? 3 : 9)) % 12 / 3);
  if (when.yearly) {
    const int bounds_met = (date.month() / date.day() >= when.yearly->first) +
                           (date.month() / date.day() <= when.yearly->last);
    if (bounds_met < (when.yearly->first <= when.yearly->last ? 2 : 1)) {
      return false;
    }
  }
  return (!when.dates || (when.dates->first <= day && day <= when.dates->last)) &&
         (!when.monthly ||
          (when.monthly->first <= day_of_month && day_of_month <= when.monthly->last)) &&
         (when.weekdays.none() || when.weekdays[std::chrono::weekday(day).iso_encoding() - 1]) &&
         (!when.season || when.season == season);
}

bool is_at_time(const When& when, const Moment& moment) {
  if (moment.precision < (when.clock ? TimePrecision::second : TimePrecision::day)) {
    return false;
  }
  const bool is_southern = moment.position == sydney;
  const Day day = std::chrono::floor<std::chrono::days>(moment.local);
  const ClockRange clock = when.clock.value_or(ClockRange{0h, 24h});
  const auto is_in_hours = [&](auto time) { return clock.from <= time && time < clock.until; };
  return (is_in_hours(moment.local - day) && is_on_day(when, day, is_southern)) ||
         (is_in_hours(moment.local - day + 24h) &&
          is_on_day(when, day - std::chrono::days(1), is_southern));
}

bool meets(const Plan& plan, const ImaginaryPhoto& photo) {
  const auto position = photo.moment.position;
  const auto meets_part = [&photo](const Plan& part) { return meets(part, photo); };
  if (const auto* see = plan.as<See>()) {
    return photo.shows.contains(see->phrase);
  }
  if (const auto* when = plan.as<When>()) {
    return is_at_time(*when, photo.moment);
  }
  if (const auto* place = plan.as<InPlace>()) {
    return position && std::ranges::any_of(World::get().places_at(*position), [&](PlaceId id) {
             return World::get().place(id).name == place->name;
           });
  }
  if (plan.as<Located>()) {
    return position.has_value();
  }
  if (plan.as<AnyOf>() || plan.as<NoneOf>()) {
    return std::ranges::any_of(parts_of(plan), meets_part) == (plan.as<AnyOf>() != nullptr);
  }
  return std::ranges::all_of(parts_of(plan), meets_part);
}

std::vector<ImaginaryPhoto> random_photos(std::mt19937& random) {
  const std::array<std::optional<Position>, 6> positions{lyon, lyon, lisbon, porto, sydney, {}};
  std::vector<ImaginaryPhoto> photos(120);
  for (ImaginaryPhoto& photo : photos) {
    photo.moment = {.local = Day{2019y / 1 / 1} + std::chrono::minutes(below(random, 2'100'000)),
                    .precision = static_cast<TimePrecision>(std::min(2, below(random, 9))),
                    .position = positions.at(below(random, positions.size()))};
    for (const char* phrase : {"cat", "boat"}) {
      if (const int luck = below(random, 5); luck < 3) {
        (luck == 0 ? photo.hints : photo.shows).insert(phrase);
      }
    }
  }
  return photos;
}

std::vector<Row> rows_of(const std::vector<Finding>& findings) {
  std::vector<Row> rows;
  std::ranges::transform(findings, std::back_inserter(rows), &Finding::row);
  return rows;
}

Findings run(ImaginaryLibrary& library, const std::string& plan, std::size_t rank = 0) {
  Evaluator evaluator = library.evaluator();
  return find_photos(evaluator, parse_plan(plan), rank);
}

TEST(Evaluator, AgreesWithTheSlowOne) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    ImaginaryLibrary library(random_photos(random));
    const Plan plan = random_plan(random, 3);
    SCOPED_TRACE("seed " + std::to_string(seed) + ": " + print_plan(plan));
    std::set<Row> expected;
    for (const Row row : library.all()) {
      if (meets(plan, library.photos()[row])) {
        expected.insert(row);
      }
    }
    const Findings findings = run(library, print_plan(plan), library.row_limit());
    const std::vector<Row> found = rows_of(findings.matches);
    ASSERT_EQ(std::set(found.begin(), found.end()), expected);
    ASSERT_EQ(findings.reason.empty(), !expected.empty());
    ASSERT_EQ(findings.ranked.size(), library.row_limit());
    ASSERT_TRUE(std::ranges::is_sorted(findings.ranked, std::greater<>{}, &Finding::score));
    for (const Finding& near : findings.near) {
      ASSERT_FALSE(expected.contains(near.row) || near.fails.empty());
    }
  }
}

TEST(Evaluator, SeasonsFollowTheHemisphere) {
  ImaginaryLibrary library({{moment_at("2021-07-10 12:00", lyon)},
                            {moment_at("2021-01-10 12:00", lyon)},
                            {moment_at("2021-01-20 12:00", sydney)},
                            {moment_at("2021-08-01 12:00")}});
  EXPECT_THAT(rows_of(run(library, "when(summer)").matches), UnorderedElementsAre(0, 2, 3));
}

TEST(Evaluator, AHolidayIsKeptWhereverThePhotoWasTaken) {
  ImaginaryLibrary library({{moment_at("2023-01-22 12:00", lyon)},
                            {moment_at("2022-12-31 23:00", lyon)},
                            {moment_at("2023-01-01 00:30", lyon)},
                            {moment_at("2023-01-01 11:00", lyon)},
                            {moment_at("2022-10-10 18:00", toronto)},
                            {moment_at("2022-11-24 18:00", lyon)}});
  const auto found = [&](const std::string& plan) { return rows_of(run(library, plan).matches); };
  EXPECT_THAT(found("when(spring-festival, 2023)"), ElementsAre(0));
  EXPECT_THAT(found("when(new-years-eve, 2022)"), UnorderedElementsAre(1, 2));
  EXPECT_THAT(found("when(new-year, 2023)"), UnorderedElementsAre(1, 2, 3));
  EXPECT_THAT(found("when(thanksgiving)"), UnorderedElementsAre(4, 5));
}

TEST(NearMatches, EachNamesTheConditionThatItFails) {
  ImaginaryLibrary library({{moment_at("2021-05-01 19:00", porto), {"boat"}},
                            {moment_at("2021-05-01 19:30", porto), {}, {"boat"}},
                            {moment_at("2021-05-01 20:00"), {"boat"}},
                            {moment_at("2021-05-01", porto), {"boat"}},
                            {moment_at("2021-06-09 19:00", lyon), {"boat"}}});
  const Findings findings = run(library, R"(see("boat") & place("Porto") & when(18:00..23:00))");
  ASSERT_THAT(rows_of(findings.matches), ElementsAre(0));
  EXPECT_EQ(findings.matches[0].why, "in Porto, between 18:00 and 23:00, showing \"boat\"");
  std::map<Row, std::string> failures;
  for (const Finding& near : findings.near) {
    failures[near.row] = near.fails;
  }
  EXPECT_EQ(failures, (std::map<Row, std::string>{
                          {1, "not clearly showing \"boat\""},
                          {2, "has no position, so perhaps not in Porto"},
                          {3, "has no clock time, so perhaps not between 18:00 and 23:00"}}));
}

TEST(NoMatch, NamesTheConditionThatEmptiedIt) {
  ImaginaryLibrary library({{moment_at("2020-02-03 10:00", lisbon), {"boat"}},
                            {moment_at("2021-05-01 10:00", lyon), {"cat"}}});
  const Findings elsewhere = run(library, R"(see("cat") & place("Lisbon"))");
  EXPECT_EQ(elsewhere.reason, "You have 1 photo in Lisbon, but none showing \"cat\".");
  ASSERT_THAT(rows_of(elsewhere.near), ElementsAre(1));
  EXPECT_EQ(elsewhere.near[0].fails, "not in Lisbon");

  EXPECT_EQ(run(library, R"(see("cat") & place("Oslo"))").reason, "You have no photos in Oslo.");
  EXPECT_EQ(run(library, R"(place("Lisbonn"))").reason,
            "No place is known as \"Lisbonn\". Did you mean Lisbon?");
  EXPECT_EQ(run(library, "when(2019)").reason,
            "You have no photos in 2019. Yours run from 3 February 2020 to 1 May 2021.");
  EXPECT_EQ(run(library, R"(see("boat") - place("Portugal"))").reason,
            "You have 1 photo not in Portugal, but none showing \"boat\".");
  ImaginaryLibrary empty({});
  EXPECT_THAT(run(empty, "all()").reason, ::testing::StartsWith("The library is empty"));
  EXPECT_THAT(run(empty, "all()", 5).ranked, IsEmpty());
}

}  // namespace
}  // namespace shoebox::testing
