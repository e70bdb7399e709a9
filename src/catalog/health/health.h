#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "catalog/library_folder.h"

namespace shoebox {

struct LibraryHealth {
  /// What SQLite finds wrong with the catalogue. When there is any, nothing is counted below.
  std::vector<std::string> damage;
  std::int64_t items = 0;
  std::int64_t notes = 0;
  /// About photos that are not in the library.
  std::int64_t waiting_notes = 0;
  /// Missing, damaged, or not what the catalogue says. Not counted while an indexer runs.
  std::int64_t bad_search_files = 0;
  /// Pages of faces that differ from their rows, and owed work that is not listed as such.
  std::int64_t bad_shortcuts = 0;
  bool has_damaged_thumbnails = false;
  /// Of pictures that no run would look at again.
  std::int64_t lost_thumbnails = 0;
  /// Dates, events or search files are behind what has been read or corrected.
  bool is_unsettled = false;
  std::int64_t pending_pictures = 0;
  std::string embedding_model;
  bool is_being_indexed = false;
};

/// Reads the whole library, and mends nothing. Throws as Catalog does, but not for damage.
LibraryHealth inspect_library(const std::filesystem::path& folder);

/// The library's files and folders that other users have any access to.
std::vector<std::filesystem::path> exposed_files(const LibraryFolder& folder);

enum class Repair {
  what_is_broken,
  /// Also leaves every date, zone and event to be derived again from the stored facts, and the
  /// faces to be grouped afresh.
  everything_derived,
};

/// Mends permissions, indexes, shortcuts and search files, and leaves lost thumbnails to the next
/// run. Notes are not touched. What it leaves owed needs settling. Throws `busy` while an indexer
/// runs.
void repair_library(const std::filesystem::path& folder, Repair repair);

}  // namespace shoebox
