#include "query/run/indexes/geography.h"

#include "catalog/row_sets.h"
#include "query/grounding/library_places.h"

namespace shoebox {

Geography::Geography(const Snapshot& snapshot) : latitudes_(snapshot.row_limit()) {
  RowSetBuilder northern;
  RowSetBuilder southern;
  located_ = rows_where(snapshot.all(), [&](Row row) {
    const std::optional<Position> position = snapshot.moment(row).position;
    if (position) {
      latitudes_[row] = static_cast<float>(position->latitude);
    }
    if (position && has_own_seasons(*position)) {
      (position->latitude < 0 ? southern : northern).add(row);
    }
    return position.has_value();
  });
  northern_ = northern.take();
  southern_ = southern.take();
}

RowSet Geography::between_latitudes(double south, double north, const RowSet& rows) const {
  // Rounding both sides alike loses nothing that lies between them.
  return rows_where(rows & located_,
                    [this, least = static_cast<float>(south), most = static_cast<float>(north)](
                        Row row) { return least <= latitudes_[row] && latitudes_[row] <= most; });
}

}  // namespace shoebox
