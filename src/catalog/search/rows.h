#pragma once

#include "catalog/snapshot.h"

namespace shoebox {

// Ids count up from one, so they serve as rows, and the ids of removed items leave gaps.

inline Row row_of_item(ItemId item) {
  return static_cast<Row>(static_cast<std::int64_t>(item) - 1);
}

inline ItemId item_of_row(Row row) {
  return ItemId{std::int64_t{row} + 1};
}

}  // namespace shoebox
