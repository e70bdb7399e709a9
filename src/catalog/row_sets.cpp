#include "catalog/row_sets.h"

#include <utility>

namespace shoebox {

RowSet RowSetBuilder::take() {
  end_run();
  add_waiting();
  return std::exchange(rows_, {});
}

void RowSetBuilder::end_run() {
  constexpr Row shortest_range = 32;
  constexpr std::size_t most_waiting = 1024;
  if (end_ - first_ >= shortest_range) {
    add_waiting();
    rows_.addRange(first_, end_);
  } else {
    for (Row row = first_; row < end_; ++row) {
      waiting_.push_back(row);
    }
  }
  first_ = end_;
  if (waiting_.size() >= most_waiting) {
    add_waiting();
  }
}

void RowSetBuilder::add_waiting() {
  rows_.addMany(waiting_.size(), waiting_.data());
  waiting_.clear();
}

}  // namespace shoebox
