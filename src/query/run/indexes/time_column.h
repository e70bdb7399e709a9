#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "catalog/snapshot.h"

namespace shoebox {

/// A time for each row, in seconds. Neighbouring rows are mostly of one occasion, so a search takes
/// or passes over whole blocks of them.
class TimeColumn {
 public:
  /// For a row that has no time.
  static constexpr std::int64_t none = INT64_MAX;

  /// From `from` up to, but not including, `until`.
  struct Stretch {
    std::int64_t from = INT64_MIN;
    std::int64_t until = none;
  };

  TimeColumn() = default;
  explicit TimeColumn(std::vector<std::int64_t> by_row);

  std::int64_t operator[](Row row) const { return by_row_[row]; }

  /// The rows that have a time.
  [[nodiscard]] const RowSet& known() const { return known_; }

  /// The stretches must be in the order of their starts. They may overlap, or be empty.
  [[nodiscard]] RowSet within(std::span<const Stretch> stretches) const;

 private:
  struct Block {
    std::int64_t earliest = none;
    std::int64_t latest = INT64_MIN;
  };

  std::vector<std::int64_t> by_row_;
  std::vector<Block> blocks_;
  RowSet known_;
};

}  // namespace shoebox
