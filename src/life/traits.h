#pragma once

#include <map>
#include <string>

#include "catalog/snapshot.h"
#include "records/file_facts.h"

namespace shoebox {

class Catalog;

/// The photos, by what their files and the user say about them beside time and place.
struct Traits {
  std::map<MediaKind, RowSet> by_kind;
  /// By maker and model.
  std::map<std::string, RowSet> by_camera;
  /// By stars, from one to five.
  std::map<int, RowSet> by_rating;
  /// As the user marked them, or else as their files do.
  RowSet favourites;
  /// By the name of each album that the user filled.
  std::map<std::string, RowSet> by_album;
};

/// What the files alone say. It reads a row of the database for every photo.
Traits read_file_traits(const Catalog& catalog, const Snapshot& snapshot);
/// Adds the user's marks and albums to that.
Traits with_noted_traits(Traits traits, const Catalog& catalog, const Snapshot& snapshot);

/// Both in turn.
Traits load_traits(const Catalog& catalog, const Snapshot& snapshot);

}  // namespace shoebox
