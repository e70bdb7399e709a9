#include "life/traits.h"

#include "catalog/read/traits.h"
#include "catalog/row_sets.h"
#include "life/collections/albums.h"
#include "life/collections/marks.h"

namespace shoebox {

Traits with_noted_traits(Traits traits, const Catalog& catalog, const Snapshot& snapshot) {
  for (const auto& [item, is_favourite] : read_favourite_marks(catalog)) {
    if (const auto row = snapshot.row_of(item); row && is_favourite) {
      traits.favourites.add(*row);
    } else if (row) {
      traits.favourites.remove(*row);
    }
  }
  for (const Album& album : read_albums(catalog)) {
    if (const RowSet rows = rows_of_items(snapshot, album.items); !rows.isEmpty()) {
      traits.by_album[album.name] |= rows;
    }
  }
  return traits;
}

Traits read_file_traits(const Catalog& catalog, const Snapshot& snapshot) {
  Traits traits;
  visit_traits(catalog, [&](const CopyTraits& copy) {
    const auto row = snapshot.row_of(copy.item);
    if (!row) {
      return;
    }
    traits.by_kind[copy.kind].add(*row);
    if (!copy.camera.empty()) {
      traits.by_camera[std::string(copy.camera)].add(*row);
    }
    if (copy.rating > 0) {
      traits.by_rating[copy.rating].add(*row);
    }
    if (copy.is_favourite) {
      traits.favourites.add(*row);
    }
  });
  return traits;
}

Traits load_traits(const Catalog& catalog, const Snapshot& snapshot) {
  return with_noted_traits(read_file_traits(catalog, snapshot), catalog, snapshot);
}

}  // namespace shoebox
