#pragma once

#include <memory>
#include <span>

#include "catalog/snapshot.h"
#include "query/sight/phrase_reader.h"
#include "query/sight/sight.h"

namespace shoebox::sight {

/// The dot products of one vector with the pictures of one snapshot, plus a bias, as far as they
/// have been needed. The snapshot must outlive it.
class Scan {
 public:
  Scan(const Snapshot& snapshot, Embedding direction, float bias = 0);

  /// By row. It holds a value for each of `rows`, which must have been looked at, and for whatever
  /// was asked for before. A value never changes.
  std::shared_ptr<const float[]> covering(const RowSet& rows);

  [[nodiscard]] const Snapshot& snapshot() const { return snapshot_; }

 private:
  const Snapshot& snapshot_;
  Embedding direction_;
  float bias_;
  RowSet scanned_;
  std::shared_ptr<float[]> products_;
};

/// Asks first whether any candidate shows the description, and then which ones do. It costs one
/// scan of the candidates, and the rest of the library has no say.
Sighting find_description(const Snapshot& snapshot, const Description& description,
                          const RowSet& candidates);
/// The same with a scan in the description's direction, which it carries on.
Sighting find_description(Scan& scan, const Description& description, const RowSet& candidates);

/// The candidates of the same or a very similar subject or scene as `example`.
Sighting find_example(const Snapshot& snapshot, std::span<const float> example,
                      const RowSet& candidates);

}  // namespace shoebox::sight
