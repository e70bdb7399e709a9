#include "operations/commands/browsing/grid.h"

#include <algorithm>

#include <fmt/format.h>

#include "catalog/read/item_sources.h"
#include "life/traits.h"
#include "operations/photos.h"
#include "operations/searching.h"
#include "operations/workspace.h"
#include "query/plan/notation.h"

namespace shoebox {

Page::Page(const Arguments& arguments, std::size_t usual_limit)
    : offset(std::max<std::int64_t>(0, arguments.whole_number("--offset").value_or(0))),
      limit(arguments.whole_number("--limit").value_or(usual_limit)) {
  if (arguments.has("--limit") && limit > largest_page) {
    throw Error(ErrorKind::bad_input,
                fmt::format("The limit must be from 0 to {}. Ask for the rest with an offset.",
                            largest_page));
  }
}

Parameter offset_parameter() {
  return {"--offset", "Pass over so many first", ParameterKind::whole_number, false, "N"};
}

Parameter limit_parameter(const std::string& usual_limit) {
  return {"--limit", "Give at most so many. Default: " + usual_limit, ParameterKind::whole_number,
          false, "N"};
}

Parameter plan_parameter() {
  return {"--plan", "Only the photos that this plan selects", ParameterKind::text, false, "PLAN"};
}

RowSet planned_rows(Workspace& workspace, const Arguments& arguments) {
  Searcher& searcher = workspace.searcher();
  Evaluator evaluator = searcher.evaluator();
  const Plan plan = parse_plan(arguments.text("--plan").value_or("all()"));
  return searcher.stacks().folded(evaluator.whole(plan).matches);
}

std::int64_t id_of(Row row, const Snapshot& snapshot) {
  return static_cast<std::int64_t>(snapshot.item(row));
}

std::vector<Row> by_date(const RowSet& rows, const Snapshot& snapshot, bool is_newest_first,
                         std::size_t offset, std::size_t end) {
  // Ids settle ties, since rows may be numbered afresh between one page and the next.
  struct Standing {
    bool is_undated = false;
    std::int64_t time = 0;
    std::int64_t id = 0;
    Row row = 0;

    auto operator<=>(const Standing&) const = default;
  };
  const int sign = is_newest_first ? -1 : 1;
  std::vector<Standing> standings;
  standings.reserve(rows.cardinality());
  for (const Row row : rows) {
    const Moment moment = snapshot.moment(row);
    standings.push_back({moment.precision == TimePrecision::weak,
                         sign * moment.local.time_since_epoch().count(),
                         sign * id_of(row, snapshot), row});
  }
  const auto last = standings.begin() + std::min(end, standings.size());
  const auto first = std::min(last, standings.begin() + std::min(offset, standings.size()));
  std::nth_element(standings.begin(), last, standings.end());
  std::nth_element(standings.begin(), first, last);
  std::sort(first, last);
  std::vector<Row> ordered(last - first);
  std::transform(first, last, ordered.begin(), [](const Standing& one) { return one.row; });
  return ordered;
}

std::optional<double> duration_of(const Catalog& catalog, ItemId item, std::string_view kind) {
  const auto sources =
      kind == name_of(MediaKind::video) ? read_item_sources(catalog, item) : std::nullopt;
  if (!sources || sources->files.empty()) {
    return std::nullopt;
  }
  return std::chrono::duration<double>(sources->files.front().details.duration).count();
}

JsonObject tile_object(const Catalog& catalog, const ItemRecord& record, bool is_favourite) {
  const Moment& moment = record.moment;
  const std::string taken = moment.precision == TimePrecision::weak
                                ? ""
                                : iso_time(moment.local, moment.precision == TimePrecision::second);
  return JsonObject()
      .integer("id", static_cast<std::int64_t>(record.id))
      .integer("width", record.width)
      .integer("height", record.height)
      .text_or_null("taken", taken)
      .text("kind", name_of(record.kind))
      .real("duration", duration_of(catalog, record.id, name_of(record.kind)), 1)
      .flag("favourite", is_favourite)
      .flag("offline", record.is_offline);
}

std::vector<JsonObject> tiles_of(std::span<const Row> rows, const Catalog& catalog, Life& life) {
  std::vector<ItemId> items(rows.size());
  std::ranges::transform(rows, items.begin(),
                         [&life](Row row) { return life.snapshot().item(row); });
  const RowSet& favourites = life.traits().favourites;
  std::vector<JsonObject> tiles;
  for (auto row = rows.begin(); const std::optional<ItemRecord>& record : catalog.records(items)) {
    const bool is_favourite = favourites.contains(*row++);
    if (record) {
      tiles.push_back(tile_object(catalog, *record, is_favourite));
    }
  }
  return tiles;
}

std::string line_of(const ItemRecord& record) {
  return fmt::format("{:>7}  {:<19}  {}", static_cast<std::int64_t>(record.id),
                     readable_time(record.moment), record.path.native());
}

std::vector<std::string> lines_of(std::span<const Row> rows, const Catalog& catalog,
                                  const Snapshot& snapshot) {
  std::vector<std::string> lines;
  for (const Row row : rows) {
    if (const auto record = catalog.record(snapshot.item(row))) {
      lines.push_back(line_of(*record));
    }
  }
  return lines;
}

RowSet presentable_among(const RowSet& rows, Life& life) {
  const Traits& traits = life.traits();
  if (rows.intersect(traits.favourites)) {
    return rows & traits.favourites;
  }
  RowSet pictures = rows;
  for (const MediaKind kind : {MediaKind::screenshot, MediaKind::scan, MediaKind::video}) {
    if (const auto found = traits.by_kind.find(kind); found != traits.by_kind.end()) {
      pictures -= found->second;
    }
  }
  return pictures.isEmpty() ? rows : pictures;
}

std::optional<std::int64_t> cover_of(const RowSet& rows, Life& life) {
  const RowSet choice = presentable_among(rows, life);
  Row middle = 0;
  if (!choice.select(choice.cardinality() / 2, &middle)) {
    return std::nullopt;
  }
  return id_of(middle, life.snapshot());
}

}  // namespace shoebox
