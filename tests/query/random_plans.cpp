#include "query/random_plans.h"

namespace shoebox::testing {
namespace {

using namespace std::chrono_literals;

When random_when(std::mt19937& random) {
  const auto day = [&] { return Day{2019y / 1 / 1} + std::chrono::days(below(random, 1461)); };
  const auto in_any_year = [](Day date) { return civil(date).month() / civil(date).day(); };
  When when;
  do {
    const Day first = day();
    switch (below(random, 9)) {
      case 0:
        when.dates = {below(random, 3) ? first : earliest_day, first + std::chrono::days(400)};
        break;
      case 1:
        when.dates = {whole_year(civil(first).year()).first, latest_day};
        break;
      case 2:
        when.dates = whole_month(civil(first).year() / civil(first).month());
        break;
      case 3:
        when.yearly = {in_any_year(first), in_any_year(day())};
        break;
      case 4:
        when.monthly = {1U + below(random, 10), 11U + below(random, 21)};
        break;
      case 5:
        when.weekdays.set(below(random, 7));
        break;
      case 6:
        when.season = static_cast<Season>(below(random, 4));
        break;
      case 7:
        when.yearly = whole_month(civil(first).month());
        break;
      default:
        const std::chrono::minutes from(below(random, 26 * 60));
        when.clock = {from, from + 1min + std::chrono::minutes(below(random, 20 * 60))};
    }
  } while (below(random, 3) == 0);
  return when;
}

}  // namespace

int below(std::mt19937& random, int limit) {
  return static_cast<int>(random() % limit);
}

Plan random_plan(std::mt19937& random, int depth) {
  constexpr std::array phrases{"cat", "boat", "a \"big\" \\ 蛋糕"};
  constexpr std::array places{"Lyon", "Portugal", "Porto", "Australia", "Europe", "Oslo"};
  const auto part = [&] { return random_plan(random, depth - 1); };
  switch (below(random, depth > 0 ? 10 : 5)) {
    case 0:
      return {See{phrases.at(below(random, phrases.size()))}};
    case 1:
      return {InPlace{places.at(below(random, places.size()))}};
    case 2:
      return below(random, 2) ? Plan{Located{}} : Plan{Everything{}};
    case 3:
    case 4:
      return {random_when(random)};
    case 5:
    case 6:
      return all_of({part(), part()});
    case 7:
    case 8:
      return any_of({part(), part()});
    default:
      return negation(part());
  }
}

}  // namespace shoebox::testing
