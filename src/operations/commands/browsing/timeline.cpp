#include <charconv>
#include <map>
#include <set>

#include <fmt/format.h>

#include "base/counting.h"
#include "base/terminal_text.h"
#include "operations/commands/browsing/browsing.h"
#include "operations/commands/browsing/grid.h"
#include "operations/photos.h"
#include "operations/searching.h"
#include "operations/workspace.h"
#include "query/plan/when_notation.h"
#include "query/plan/when_wording.h"
#include "query/run/indexes/chronology.h"

namespace shoebox {
namespace {

constexpr std::size_t usual_page = 200;
constexpr std::size_t memories_a_year = 12;

std::vector<DayCount> days_in_order(const Chronology& chronology, const RowSet& rows,
                                    bool is_newest_first) {
  std::vector<DayCount> days = chronology.count_by_day(rows & chronology.dated());
  if (is_newest_first) {
    std::ranges::reverse(days);
  }
  return days;
}

/// Only the days that the page reaches into are put in order.
std::vector<Row> page_by_date(Life& life, const RowSet& rows, bool is_newest_first,
                              const Page& page) {
  const Chronology& chronology = Chronology::of(life);
  const std::size_t end = page.offset + page.limit;
  std::size_t passed = 0;
  std::size_t reached = 0;
  std::set<Day> days;
  for (const auto [day, count] : days_in_order(chronology, rows, is_newest_first)) {
    if (reached + count <= page.offset) {
      passed += count;
    } else if (reached < end) {
      days.insert(day);
    }
    reached += count;
  }
  RowSet near = chronology.on_days([&days](Day day) { return days.contains(day); }) & rows &
                chronology.dated();
  if (reached < end) {
    near |= rows - chronology.dated();
  }
  return by_date(near, life.snapshot(), is_newest_first, page.offset - passed, end - passed);
}

Outcome count_days(Workspace& workspace, const Arguments& arguments, Reply& reply) {
  const Chronology& chronology = Chronology::of(workspace.life());
  const RowSet rows = planned_rows(workspace, arguments);
  std::vector<std::string> days;
  std::vector<std::int64_t> counts;
  for (const auto [day, count] : days_in_order(chronology, rows, !arguments.has("--oldest"))) {
    days.push_back(iso_time(day, false));
    counts.push_back(static_cast<std::int64_t>(count));
  }
  reply.add(JsonObject()
                .integer("total", rows.cardinality())
                .integer("undated", rows.andnot_cardinality(chronology.dated()))
                .texts("days", days)
                .integers("counts", counts),
            {});
  return Outcome::done;
}

Outcome give_page(Workspace& workspace, const Arguments& arguments, Reply& reply) {
  const Page page(arguments, usual_page);
  Life& life = workspace.life();
  const RowSet rows = planned_rows(workspace, arguments);
  const std::vector<Row> shown = page_by_date(life, rows, !arguments.has("--oldest"), page);
  reply.add(JsonObject()
                .integer("total", rows.cardinality())
                .integer("offset", page.offset)
                .objects("photos", tiles_of(shown, workspace.catalog(), life)),
            {});
  return Outcome::done;
}

Outcome give_tiles(Workspace& workspace, const Arguments& arguments, Reply& reply) {
  const std::vector<std::string> ids = arguments.texts("PHOTO");
  if (ids.size() > largest_page) {
    throw Error(ErrorKind::bad_input,
                fmt::format("Ask for at most {} photos at a time.", largest_page));
  }
  Life& life = workspace.life();
  std::vector<Row> rows;
  for (const std::string_view id : ids) {
    std::int64_t number = 0;
    const auto [end, failure] = std::from_chars(id.begin(), id.end(), number);
    if (failure != std::errc{} || end != id.end()) {
      throw Error(ErrorKind::bad_input,
                  fmt::format("\"{:.40}\" is not a photo's id, such as 412.", printable(id)));
    }
    if (const auto row = life.snapshot().row_of(ItemId{number})) {
      rows.push_back(*row);
    }
  }
  reply.add(JsonObject().objects("photos", tiles_of(rows, workspace.catalog(), life)), {});
  return Outcome::done;
}

std::vector<Row> spread_over(const std::vector<Row>& rows, std::size_t most) {
  const std::size_t count = std::min(rows.size(), most);
  std::vector<Row> chosen(count);
  for (std::size_t index = 0; index < count; ++index) {
    chosen[index] = rows[index * rows.size() / count];
  }
  return chosen;
}

Outcome remember_day(Workspace& workspace, const Arguments& arguments, Reply& reply) {
  const auto given = arguments.text("--date");
  const std::optional<Day> today = given ? parse_day(*given) : workspace.today();
  if (!today) {
    throw Error(ErrorKind::bad_input,
                fmt::format("\"{:.40}\" is not a date like 2024-04-20.", printable(*given)));
  }
  Life& life = workspace.life();
  const Snapshot& snapshot = life.snapshot();
  const auto date = civil(*today);
  std::map<Day, RowSet, std::greater<>> memories;
  const Chronology& chronology = Chronology::of(life);
  const RowSet anniversaries = chronology.on_days([&](Day day) {
    return day < *today && civil(day).day() == date.day() && civil(day).month() == date.month();
  });
  for (const Row row : anniversaries& chronology.dated() & planned_rows(workspace, arguments)) {
    memories[day_at(chronology.local()[row])].add(row);
  }
  std::vector<JsonObject> years;
  std::vector<std::string> lines;
  for (const auto& [day, rows] : memories) {
    const std::vector<Row> shown = spread_over(by_date(rows, snapshot, false), memories_a_year);
    const int years_ago = static_cast<int>((date.year() - civil(day).year()).count());
    years.push_back(JsonObject()
                        .integer("year", static_cast<int>(civil(day).year()))
                        .integer("years_ago", years_ago)
                        .integer("count", rows.cardinality())
                        .text("plan", fmt::format("when({})", iso_time(day, false)))
                        .objects("photos", tiles_of(shown, workspace.catalog(), life)));
    lines.push_back(fmt::format("{}, {} ago: {}", describe(day), counted(years_ago, "year"),
                                counted(rows.cardinality(), "photo")));
    std::ranges::move(lines_of(shown, workspace.catalog(), snapshot), std::back_inserter(lines));
  }
  reply.add(JsonObject().text("date", iso_time(*today, false)).objects("years", years), lines);
  if (years.empty()) {
    reply.remark("You have no photos from this day in an earlier year.");
  }
  return years.empty() ? Outcome::nothing_found : Outcome::done;
}

}  // namespace

std::vector<Operation> timeline_operations() {
  const Parameter oldest{"--oldest", "Oldest first, instead of newest", ParameterKind::flag};
  return {{.name = "timeline",
           .summary = "Count the photos of each day",
           .parameters = {plan_parameter(), oldest},
           .run = count_days,
           .offered = Offered::programs_only},
          {.name = "timeline photos",
           .summary = "Give a page of photos by date, with what a grid needs to lay them out",
           .parameters = {plan_parameter(), oldest, offset_parameter(),
                          limit_parameter(std::to_string(usual_page))},
           .run = give_page,
           .offered = Offered::programs_only},
          {.name = "photos",
           .summary = "Give what a grid needs to lay out these photos",
           .parameters = {{"PHOTO", "Ids. Unknown and hidden ones are left out",
                           ParameterKind::texts, true}},
           .run = give_tiles,
           .offered = Offered::programs_only},
          {.name = "on-this-day",
           .summary = "List photos from this day in earlier years",
           .parameters = {{"--date", "Another day than today, as YYYY-MM-DD", ParameterKind::text,
                           false, "DATE"}},
           .run = remember_day,
           .examples = {"shoebox on-this-day", "shoebox on-this-day --date 2025-12-24"}}};
}

}  // namespace shoebox
