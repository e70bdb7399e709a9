#include <random>

#include <gmock/gmock.h>

#include "catalog/row_sets.h"
#include "query/imaginary_library.h"
#include "query/plan/notation.h"
#include "query/random_plans.h"
#include "query/run/findings.h"

namespace shoebox::testing {
namespace {

TEST(RowSetBuilder, TakesRunsOfAnyLengthInAnyOrder) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    std::mt19937 random(seed);
    RowSetBuilder builder;
    std::set<Row> expected;
    for (int run = 0; run < 150; ++run) {
      const Row first = below(random, 70'000);
      const Row end = first + below(random, 50);
      for (Row row = first; row < end; ++row) {
        builder.add(row);
        expected.insert(row);
      }
    }
    std::vector<Row> visited;
    for_each_row(builder.take(), [&visited](Row row) { visited.push_back(row); });
    ASSERT_EQ(visited, std::vector(expected.begin(), expected.end())) << "seed " << seed;
    EXPECT_TRUE(builder.take().isEmpty());
  }
}

TEST(TimeColumn, FindsWhatALookAtEachRowDoes) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    std::mt19937 random(seed);
    // Mostly in order, so that whole blocks fall inside and outside of stretches.
    std::vector<std::int64_t> times(3000);
    for (std::int64_t clock = -1000; std::int64_t& time : times) {
      clock = below(random, 900) == 0 ? below(random, 2000) - 1000 : clock + below(random, 2);
      time = below(random, 100) == 0 ? TimeColumn::none : clock;
    }
    std::vector<TimeColumn::Stretch> stretches(below(random, 6));
    for (auto& [from, until] : stretches) {
      from = below(random, 2500) - 1200;
      until = from + below(random, 600) - 50;
    }
    std::ranges::sort(stretches, {}, &TimeColumn::Stretch::from);

    RowSet expected;
    for (Row row = 0; row < times.size(); ++row) {
      for (const auto [from, until] : stretches) {
        if (from <= times[row] && times[row] < until) {
          expected.add(row);
        }
      }
    }
    ASSERT_EQ(list_of(TimeColumn(times).within(stretches)), list_of(expected)) << "seed " << seed;
  }
}

TEST(Findings, APageIsThatPartOfAllTheMatches) {
  const auto told = [](std::span<const Finding> findings) {
    std::vector<std::tuple<Row, float, std::string>> lines;
    for (const Finding& finding : findings) {
      lines.emplace_back(finding.row, finding.score, finding.why);
    }
    return lines;
  };
  for (unsigned seed = 0; seed < 90; ++seed) {
    std::mt19937 random(seed);
    const auto library = random_library(random);
    Evaluator evaluator = library->evaluator();
    const Plan plan = parse_plan(R"(see("cat") | place("Lyon") | faces(1))");
    const auto order = std::array{SortOrder::score, SortOrder::newest, SortOrder::oldest}[seed % 3];
    const Findings all = find_photos(evaluator, plan, 0, {.order = order});
    const std::size_t offset = below(random, std::ssize(all.matches) / 2);
    const std::size_t limit = below(random, 5);

    const Findings page = find_photos(evaluator, plan, 0, {order, offset, limit});
    ASSERT_EQ(page.match_count, all.matches.size());
    ASSERT_EQ(told(page.matches), told(std::span(all.matches).subspan(offset, limit)))
        << "seed " << seed;
  }
}

}  // namespace
}  // namespace shoebox::testing
