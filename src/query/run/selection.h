#pragma once

#include <vector>

#include "catalog/snapshot.h"

namespace shoebox {

/// The candidates that meet a condition.
struct Selection {
  RowSet matches;
  /// Those that only just fail it, or for which it cannot be told.
  RowSet doubtful;
  /// By row; empty when every match is certain.
  std::vector<float> scores;

  [[nodiscard]] float score(Row row) const { return scores.empty() ? 1.0F : scores[row]; }
};

}  // namespace shoebox
