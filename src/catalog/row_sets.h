#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "catalog/snapshot.h"

// Going through sets of rows, and making them. A RowSet's own iterator and add() cost several
// times as much for each row, which tells on a large library.

namespace shoebox {

/// In ascending order.
inline std::vector<Row> list_of(const RowSet& rows) {
  std::vector<Row> list(rows.cardinality());
  rows.toUint32Array(list.data());
  return list;
}

/// In ascending order.
template <typename Visit>
void for_each_row(const RowSet& rows, Visit visit) {
  roaring::api::roaring_uint32_iterator_t place;
  roaring_iterator_init(&rows.roaring, &place);
  std::array<Row, 1024> batch;
  while (const std::uint32_t count =
             roaring_uint32_iterator_read(&place, batch.data(), batch.size())) {
    for (std::uint32_t index = 0; index < count; ++index) {
      visit(batch[index]);
    }
  }
}

/// Makes a set, quickest from rows in ascending order.
class RowSetBuilder {
 public:
  void add(Row row) { add(row, row + 1); }

  /// From `first` up to, but not including, `end`.
  void add(Row first, Row end) {
    if (first != end_) {
      end_run();
      first_ = first;
    }
    end_ = end;
  }

  /// Leaves it empty.
  RowSet take();

 private:
  void end_run();
  void add_waiting();

  RowSet rows_;
  /// The rows of short runs, which are added many at a time.
  std::vector<Row> waiting_;
  Row first_ = 0;
  Row end_ = 0;
};

template <typename Test>
RowSet rows_where(const RowSet& rows, Test is_wanted) {
  RowSetBuilder wanted;
  for_each_row(rows, [&](Row row) {
    if (is_wanted(row)) {
      wanted.add(row);
    }
  });
  return wanted.take();
}

/// Leaves out the items that the snapshot lacks.
template <typename Items = std::vector<ItemId>>
RowSet rows_of_items(const Snapshot& snapshot, const Items& items) {
  RowSetBuilder rows;
  for (const ItemId item : items) {
    if (const auto row = snapshot.row_of(item)) {
      rows.add(*row);
    }
  }
  return rows.take();
}

/// The ids that users and programs know the first `most` of some rows by.
template <typename Rows>
std::vector<std::int64_t> ids_of(const Snapshot& snapshot, const Rows& rows,
                                 std::size_t most = SIZE_MAX) {
  std::vector<std::int64_t> ids;
  for (auto row = rows.begin(); row != rows.end() && ids.size() < most; ++row) {
    ids.push_back(static_cast<std::int64_t>(snapshot.item(*row)));
  }
  return ids;
}

}  // namespace shoebox
