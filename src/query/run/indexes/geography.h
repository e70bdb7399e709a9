#pragma once

#include <vector>

#include "life/life.h"

namespace shoebox {

/// Narrows photos down by their positions, recorded or estimated.
class Geography {
 public:
  static constexpr Basis basis = Basis::photos;

  static const Geography& of(Life& life) { return life.kept<Geography>(life.snapshot()); }
  explicit Geography(const Snapshot& snapshot);

  [[nodiscard]] const RowSet& located() const { return located_; }
  /// Those that are far enough from the equator to have the seasons of that hemisphere.
  [[nodiscard]] const RowSet& with_seasons_of(bool is_southern) const {
    return is_southern ? southern_ : northern_;
  }

  /// Those of `rows` that lie between two latitudes, and perhaps some that are metres outside.
  [[nodiscard]] RowSet between_latitudes(double south, double north, const RowSet& rows) const;

 private:
  std::vector<float> latitudes_;
  RowSet located_;
  RowSet northern_;
  RowSet southern_;
};

}  // namespace shoebox
