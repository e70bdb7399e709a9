#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "catalog/catalog.h"
#include "query/run/findings.h"
#include "shoebox/photo.h"

namespace shoebox {

/// Puts recompressed copies under their originals, in the results of searches.
class Stacks {
 public:
  /// Both must outlive it.
  Stacks(const Catalog& catalog, const Snapshot& snapshot);

  /// How many photos to rank so that `wanted` are left after fold().
  [[nodiscard]] std::size_t with_room_for_copies(std::size_t wanted) const;

  /// Leaves out each copy whose original was found too. A match never gives way to a near miss.
  void fold(Findings& findings, std::size_t rank_count) const;

  /// The same for a set.
  [[nodiscard]] RowSet folded(const RowSet& rows) const;

  /// Its copies, and theirs.
  [[nodiscard]] std::vector<Photo> under(Row original) const;

 private:
  [[nodiscard]] bool has_original_among(Row copy, const RowSet& rows) const;

  const Catalog& catalog_;
  const Snapshot& snapshot_;
  std::map<Row, Row> originals_;
  std::multimap<Row, Row> copies_;
  /// The rows that have an original.
  RowSet stacked_;
};

}  // namespace shoebox
