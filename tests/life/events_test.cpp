#include "life/events.h"

#include <algorithm>
#include <map>
#include <random>

#include <gtest/gtest.h>

#include "catalog/catalog.h"
#include "catalog/made_up_library.h"
#include "life/regroup.h"
#include "support/scratch_folder.h"

namespace shoebox::testing {
namespace {

using namespace std::chrono_literals;
using std::chrono::minutes;

constexpr Position louvre{48.8606, 2.3376};
constexpr Position eiffel_tower{48.8584, 2.2945};
constexpr Position versailles{48.8049, 2.1204};
constexpr Position sydney{-33.86, 151.21};

Moment at(minutes clock, std::optional<Position> position = {}, minutes offset = 0min) {
  return {.local = std::chrono::local_days(2021y / 7 / 14) + clock,
          .precision = TimePrecision::second,
          .utc_offset = offset,
          .position = position};
}

/// A letter for each photo's event, or a dash.
std::string events_of(const std::vector<Moment>& photos) {
  std::string letters;
  char letter = 'a' - 1;
  for (const Placement& placement : group_into_events(photos)) {
    if (placement.event == letters.size()) {
      ++letter;
    }
    letters += placement.event ? letter : '-';
  }
  return letters;
}

TEST(Events, TakeThreePhotosAndEndAtAPauseOfOverFourHours) {
  EXPECT_EQ(events_of({}), "");
  EXPECT_EQ(events_of({at(1h), at(2h)}), "--");
  EXPECT_EQ(events_of({at(1h), at(5h), at(9h), at(13h + 1min), at(14h), at(15h), at(20h)}),
            "aaabbb-");
}

TEST(Events, EndAtARealMoveButNotAWalk) {
  EXPECT_EQ(events_of({at(9h, louvre), at(10h, eiffel_tower), at(11h, louvre), at(12h, versailles),
                       at(13h), at(14h, versailles)}),
            "aaabbb");
}

TEST(Events, PartPhotosBetweenTwoPlacesAtTheLongestPause) {
  EXPECT_EQ(events_of({at(0min, louvre), at(5min), at(10min), at(100min), at(105min),
                       at(110min, versailles)}),
            "aaabbb");
}

TEST(Events, EndAfterALongWayInShortSteps) {
  std::vector<Moment> ride;
  ride.reserve(10);
  for (int step = 0; step < 10; ++step) {
    ride.push_back(at(step * 20min, Position{48 + 0.08 * step, 2}));
  }
  EXPECT_EQ(events_of(ride), "aaaaaabbbb");
}

TEST(Events, IgnoreOneImpossiblePosition) {
  const std::vector photos{at(0min, louvre), at(10min, sydney), at(11min), at(30min, louvre)};
  EXPECT_EQ(events_of(photos), "aaaa");
  EXPECT_EQ(group_into_events(photos)[2].estimated_position, louvre);
}

TEST(Events, GoByInstantNotByClock) {
  EXPECT_EQ(events_of({at(10h, {}, 9h), at(2h), at(12h, {}, 9h)}), "aaa");
}

TEST(Events, OfACameraThatNeverRestsLastADay) {
  std::vector<Moment> photos;
  for (minutes clock = 10h; clock < 60h; clock += 2h) {
    photos.push_back(at(clock));
  }
  EXPECT_EQ(events_of(photos), "aaaaaaaaabbbbbbbbbbbbcccc");
  // A party may go on until morning.
  EXPECT_EQ(events_of({at(20h), at(23h), at(26h), at(29h), at(30h), at(31h)}), "aaaaaa");
}

TEST(Events, LendThePositionNearestInTime) {
  const auto placements = group_into_events(std::vector{
      at(0min), at(10min, louvre), at(20min), at(50min), at(60min, eiffel_tower), at(9h)});
  EXPECT_EQ(placements[0].estimated_position, louvre);
  EXPECT_FALSE(placements[1].estimated_position);
  EXPECT_EQ(placements[2].estimated_position, louvre);
  EXPECT_EQ(placements[3].estimated_position, eiffel_tower);
  EXPECT_FALSE(placements[5].estimated_position);
}

Moment random_moment(std::mt19937& random) {
  const std::vector<std::optional<Position>> positions{{}, {}, {}, louvre, louvre, versailles};
  Moment moment = at(minutes(random() % 6000), positions[random() % positions.size()],
                     minutes(random() % 3 * 60));
  if (random() % 6 == 0) {
    moment.precision = random() % 2 == 0 ? TimePrecision::weak : TimePrecision::day;
  }
  return moment;
}

void expect_grouped_as_if_afresh(const Catalog& catalog, const std::map<std::string, Moment>& all) {
  const auto snapshot = catalog.snapshot();
  ASSERT_EQ(snapshot->all().cardinality(), all.size());
  std::map<std::chrono::sys_seconds, std::pair<Row, Moment>> timed;
  for (const auto& [name, moment] : all) {
    const Row row = *snapshot->row_of(*catalog.item_at("/photos/" + name));
    if (moment.precision == TimePrecision::second) {
      timed[instant_of(moment)] = {row, moment};
    } else {
      EXPECT_FALSE(snapshot->event(row));
      EXPECT_EQ(snapshot->moment(row), moment);
    }
  }
  std::vector<Row> rows;
  std::vector<Moment> moments;
  for (const auto& [instant, photo] : timed) {
    rows.push_back(photo.first);
    moments.push_back(photo.second);
  }
  for (std::size_t index = 0; const auto& [first, estimate] : group_into_events(moments)) {
    const Moment found = snapshot->moment(rows[index]);
    EXPECT_EQ(snapshot->event(rows[index]),
              first ? std::optional(static_cast<Row>(snapshot->item(rows[*first]))) : std::nullopt);
    EXPECT_EQ(found.position, estimate ? estimate : moments[index].position);
    EXPECT_EQ(found.position_is_estimated, estimate.has_value());
    ++index;
  }
}

TEST(Events, UpdatedPieceByPieceEqualThoseMadeAfresh) {
  const ScratchFolder folder;
  MadeUpLibrary library(folder.path());
  const Catalog catalog(folder.path());
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  std::map<std::string, Moment> all;
  std::int64_t most_events = 0;
  for (int round = 0; round < 150 && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    auto transaction = library.writer().begin();
    for (auto changes = 1 + random() % 4; changes > 0; --changes) {
      const auto number = random() % 60;
      const std::string name = std::to_string(number);
      if (all.contains(name) && random() % 2 == 0) {
        all.erase(name);
        library.remove(name);
      } else {
        all[name] = random_moment(random);
        // No two photos share an instant, so their order is beyond doubt.
        all[name].local += std::chrono::seconds(number);
        library.put(name, all[name]);
      }
    }
    regroup_events(library.writer().timeline());
    transaction.commit();
    library.writer().publish();
    expect_grouped_as_if_afresh(catalog, all);
    most_events = std::max(most_events, catalog.status().events);
  }
  EXPECT_GE(most_events, 4);
}

}  // namespace
}  // namespace shoebox::testing
