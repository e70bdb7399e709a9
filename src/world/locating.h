#pragma once

#include <optional>

#include "records/identifiers.h"
#include "records/position.h"
#include "world/outlines.h"

namespace shoebox {

/// The smallest places at a position. The larger ones follow from them.
struct Location {
  /// The district, village or town that holds it.
  std::optional<PlaceId> settlement;
  /// A second town that is nearly as likely to hold it.
  std::optional<PlaceId> rival;
  /// The nearest town of the same province, where no settlement holds it. It gives the county.
  std::optional<PlaceId> neighbour;
  std::optional<Landfall> land;
};

/// All empty on the open sea, and for numbers that are no position on Earth.
Location locate(Position position);

}  // namespace shoebox
