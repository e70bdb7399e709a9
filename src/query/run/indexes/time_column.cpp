#include "query/run/indexes/time_column.h"

#include <algorithm>

#include "catalog/row_sets.h"

namespace shoebox {
namespace {

constexpr Row rows_in_block = 256;

/// Cuts all time into pieces, of which every other one is wanted, and points at one of them.
class TimePieces {
 public:
  explicit TimePieces(std::span<const TimeColumn::Stretch> wanted) {
    for (const auto [from, until] : wanted) {
      if (!edges_.empty() && from <= edges_.back()) {
        edges_.back() = std::max(edges_.back(), until);
      } else if (from < until) {
        edges_.insert(edges_.end(), {from, until});
      }
    }
  }

  [[nodiscard]] bool holds(std::int64_t time) const {
    return piece_.from <= time && time < piece_.until;
  }

  /// Moves to the piece that holds the time.
  bool is_wanted(std::int64_t time) {
    if (!holds(time)) {
      const auto next = std::ranges::upper_bound(edges_, time);
      piece_ = {next == edges_.begin() ? INT64_MIN : next[-1],
                next == edges_.end() ? TimeColumn::none : *next};
      is_wanted_ = (next - edges_.begin()) % 2 == 1;
    }
    return is_wanted_;
  }

 private:
  std::vector<std::int64_t> edges_;
  TimeColumn::Stretch piece_{0, 0};
  bool is_wanted_ = false;
};

}  // namespace

TimeColumn::TimeColumn(std::vector<std::int64_t> by_row)
    : by_row_(std::move(by_row)), blocks_((by_row_.size() + rows_in_block - 1) / rows_in_block) {
  RowSetBuilder known;
  for (Row row = 0; row < by_row_.size(); ++row) {
    if (const std::int64_t time = by_row_[row]; time != none) {
      Block& block = blocks_[row / rows_in_block];
      block = {std::min(block.earliest, time), std::max(block.latest, time)};
      known.add(row);
    }
  }
  known_ = known.take();
}

RowSet TimeColumn::within(std::span<const Stretch> stretches) const {
  TimePieces pieces(stretches);
  RowSetBuilder rows;
  for (Row index = 0; index < blocks_.size(); ++index) {
    const Row first = index * rows_in_block;
    const Row end = std::min<Row>(first + rows_in_block, by_row_.size());
    const bool starts_wanted = pieces.is_wanted(blocks_[index].earliest);
    if (!pieces.holds(blocks_[index].latest)) {
      for (Row row = first; row < end; ++row) {
        if (pieces.is_wanted(by_row_[row])) {
          rows.add(row);
        }
      }
    } else if (starts_wanted) {
      rows.add(first, end);
    }
  }
  return rows.take() & known_;
}

}  // namespace shoebox
