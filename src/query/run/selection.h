#pragma once

#include <vector>

#include "catalog/snapshot.h"
#include "query/sight/scores.h"

namespace shoebox {

/// The candidates that meet a condition.
struct Selection {
  RowSet matches;
  /// Those that only just fail it, or for which it cannot be told.
  RowSet doubtful;
  /// Empty when every match is certain.
  Scores scores;

  [[nodiscard]] float score(Row row) const { return scores.empty() ? 1.0F : scores[row]; }
};

}  // namespace shoebox
