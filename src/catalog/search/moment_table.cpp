#include "catalog/search/moment_table.h"

#include <algorithm>
#include <map>
#include <vector>

#include "catalog/search/rows.h"
#include "catalog/sql/columns.h"
#include "world/world.h"

namespace shoebox {
namespace {

/// The bitmaps are one for each place, then one of all rows.
enum Section : std::size_t {
  cells_section,
  places_section,
  bitmap_offsets_section,
  bitmaps_section,
  section_count
};

/// The columns of the view `moments`.
enum Column : int {
  id_column,
  moment_columns,
  estimated_column = moment_columns + sql::moment_width,
  event_column
};

}  // namespace

/// A table in a form that can be changed.
class MomentTable::Draft {
 public:
  Draft() = default;

  Draft(const MomentTable& table, const RowSet& left_out)
      : cells_(table.cells_.begin(), table.cells_.end()), all_(table.all() - left_out) {
    for (std::size_t index = 0; const PlaceId place : table.places_) {
      if (RowSet rows = table.bitmap(index++) - left_out; !rows.isEmpty()) {
        places_.emplace(place, std::move(rows));
      }
    }
  }

  void add_all(sql::Rows moments) {
    while (moments.next()) {
      add(row_of_item(ItemId{moments.integer(id_column)}), cell_from(moments));
    }
  }

  MomentTable seal() {
    std::vector<PlaceId> places;
    std::vector<std::uint64_t> offsets{0};
    std::vector<char> bitmaps;
    const auto append = [&](RowSet& rows) {
      rows.runOptimize();
      bitmaps.resize(bitmaps.size() + rows.getSizeInBytes());
      rows.write(&bitmaps[offsets.back()]);
      offsets.push_back(bitmaps.size());
    };
    for (auto& [place, rows] : places_) {
      places.push_back(place);
      append(rows);
    }
    append(all_);
    return MomentTable(SealedFile(
        {section_of(cells_), section_of(places), section_of(offsets), section_of(bitmaps)}));
  }

 private:
  static Cell cell_from(const sql::Rows& moments) {
    const Moment moment = sql::read_moment(moments, moment_columns);
    return {
        .local = moment.local.time_since_epoch().count(),
        .position = moment.position.value_or(Position{}),
        .event = static_cast<std::uint32_t>(moments.integer(event_column)),
        .utc_offset = static_cast<std::int16_t>(moment.utc_offset ? moment.utc_offset->count() : 0),
        .precision = static_cast<std::uint8_t>(moment.precision),
        .has_offset = moment.utc_offset.has_value(),
        .has_position = moment.position.has_value(),
        .position_is_estimated = moments.integer(estimated_column) != 0,
    };
  }

  void add(Row row, const Cell& cell) {
    cells_.resize(std::max(cells_.size(), std::size_t{row} + 1));
    cells_[row] = cell;
    all_.add(row);
    if (!cell.has_position) {
      return;
    }
    if (cell.position != last_position_) {
      last_position_ = cell.position;
      last_places_ = World::get().places_at(cell.position);
    }
    for (const PlaceId place : last_places_) {
      places_[place].add(row);
    }
  }

  std::vector<Cell> cells_;
  RowSet all_;
  std::map<PlaceId, RowSet> places_;
  // Neighbouring photos often share a position.
  std::optional<Position> last_position_;
  std::vector<PlaceId> last_places_;
};

MomentTable::MomentTable(SealedFile file)
    : file_(std::move(file)),
      cells_(file_.array<Cell>(cells_section)),
      places_(file_.array<PlaceId>(places_section)) {}

MomentTable MomentTable::build(sql::Database& database) {
  Draft draft;
  draft.add_all(database.query("SELECT * FROM moments"));
  return draft.seal();
}

std::optional<MomentTable> MomentTable::map(const std::filesystem::path& path) {
  auto file = SealedFile::map(path, section_count);
  for (std::size_t section = 0; section < section_count; ++section) {
    if (!file || !file->is_intact(section)) {
      return std::nullopt;
    }
  }
  return MomentTable(std::move(*file));
}

MomentTable MomentTable::updated(sql::Database& database) const {
  RowSet changed;
  for (auto items = database.query("SELECT item FROM unpublished"); items.next();) {
    changed.add(row_of_item(ItemId{items.integer(0)}));
  }
  Draft draft(*this, changed);
  draft.add_all(database.query("SELECT * FROM moments WHERE id IN unpublished"));
  return draft.seal();
}

RowSet MomentTable::all() const {
  return bitmap(places_.size());
}

Moment MomentTable::moment(Row row) const {
  const Cell& cell = cells_[row];
  Moment moment{.local = std::chrono::local_seconds(std::chrono::seconds(cell.local)),
                .precision = static_cast<TimePrecision>(cell.precision),
                .position_is_estimated = cell.position_is_estimated};
  if (cell.has_offset) {
    moment.utc_offset = std::chrono::minutes(cell.utc_offset);
  }
  if (cell.has_position) {
    moment.position = cell.position;
  }
  return moment;
}

std::optional<std::uint32_t> MomentTable::event(Row row) const {
  const std::uint32_t event = cells_[row].event;
  return event == 0 ? std::nullopt : std::optional(event);
}

RowSet MomentTable::in_place(PlaceId place) const {
  const auto found = std::ranges::lower_bound(places_, place);
  return found != places_.end() && *found == place ? bitmap(found - places_.begin()) : RowSet();
}

RowSet MomentTable::bitmap(std::size_t index) const {
  const auto offsets = file_.array<std::uint64_t>(bitmap_offsets_section);
  const auto bitmaps = file_.array<char>(bitmaps_section);
  return RowSet::readSafe(&bitmaps[offsets[index]], offsets[index + 1] - offsets[index]);
}

}  // namespace shoebox
