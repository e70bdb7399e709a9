#include "calendar.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include <fmt/format.h>

namespace shoebox::made_up {
namespace {

using namespace std::chrono_literals;
using std::chrono::local_days;
using std::chrono::year_month_day;

struct Town {
  std::string_view name;
  Position centre;
};

constexpr auto destinations = std::to_array<Town>({{"Lisbon", {38.73, -9.15}},
                                                   {"London", {51.51, -0.13}},
                                                   {"Tokyo", {35.68, 139.72}},
                                                   {"New York", {40.76, -73.97}},
                                                   {"Sydney", {-33.89, 151.19}},
                                                   {"Shanghai", {31.23, 121.47}},
                                                   {"Rome", {41.90, 12.50}},
                                                   {"Barcelona", {41.40, 2.15}},
                                                   {"Oslo", {59.93, 10.75}},
                                                   {"Marrakesh", {31.63, -8.00}},
                                                   {"Vienna", {48.21, 16.37}},
                                                   {"Edinburgh", {55.94, -3.19}}});

constexpr local_days first_day{2007y / 1 / 1};
constexpr int day_count = 7290;
constexpr int days_between_trips = 91;
constexpr double photos_an_occasion = 16;

/// Lyon, Nantes and Berlin.
Position home_in(std::chrono::year year) {
  if (year < 2014y) {
    return {45.76, 4.84};
  }
  return year < 2020y ? Position{47.22, -1.55} : Position{52.52, 13.40};
}

/// Null on a day at home.
const Town* destination_on(int day) {
  constexpr int departure = 60;
  const int trip = day / days_between_trips;
  const int days_away = day % days_between_trips - departure;
  const bool is_away = days_away >= 0 && days_away < 4 + trip * 3 % 8;
  return is_away ? &destinations.at(trip * 5 % destinations.size()) : nullptr;
}

Position somewhere_in(Position centre, Random& random) {
  constexpr double degrees_across = 0.05;
  return {centre.latitude + degrees_across * (fraction(random) - 0.5),
          centre.longitude + degrees_across * (fraction(random) - 0.5)};
}

std::string folder_from(const year_month_day& date, const Town* town) {
  return fmt::format("{0}/{0}-{1:02}-{2:02}{3}{4}", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     town != nullptr ? " " : "", town != nullptr ? town->name : "");
}

/// A few occasions get many photos, and most get few.
void share_out(std::size_t photos, std::vector<Occasion>& occasions, Random& random) {
  std::vector<double> totals;
  double total = 0;
  while (totals.size() < occasions.size()) {
    total += 0.1 - std::log(1 - fraction(random));
    totals.push_back(total);
  }
  std::size_t given = 0;
  for (std::size_t index = 0; index < occasions.size(); ++index) {
    occasions[index].photos =
        std::llround(static_cast<double>(photos) * totals[index] / total) - given;
    given += occasions[index].photos;
  }
}

}  // namespace

std::vector<Occasion> plan_occasions(std::size_t photos, Random& random) {
  constexpr double keenness_when_away = 4;
  const double chance = static_cast<double>(photos) / photos_an_occasion / (2.5 * day_count);
  std::vector<Occasion> occasions;
  std::string folder;
  for (int day = 0; day < day_count; ++day) {
    const local_days today = first_day + std::chrono::days(day);
    const year_month_day date(today);
    const Town* town = destination_on(day);
    if (town != destination_on(day - 1) || (town == nullptr && date.day() == 1d)) {
      folder = folder_from(date, town);
    }
    const Position centre = town != nullptr ? town->centre : home_in(date.year());
    for (const auto hour : {9h, 17h}) {
      if (occasions.empty() ||
          fraction(random) < chance * (town != nullptr ? keenness_when_away : 1)) {
        const bool is_indoors = town == nullptr && fraction(random) < 0.5;
        occasions.push_back(
            {today + hour, is_indoors ? centre : somewhere_in(centre, random), folder});
      }
    }
  }
  share_out(photos, occasions, random);
  return occasions;
}

}  // namespace shoebox::made_up
