#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "catalog/catalog.h"

namespace shoebox {

/// Keeps, beside the search files, something that is slow to work out from one snapshot. Whoever
/// needs it first saves it, and an indexer deletes it along with its generation.
class DerivedFile {
 public:
  /// `snapshot` is one of the catalogue's. Change `name` whenever the contents' meaning changes.
  DerivedFile(const Catalog& catalog, const Snapshot& snapshot, std::string_view name);

  /// Empty when it is missing or damaged, or was made from other photos.
  [[nodiscard]] std::optional<std::string> read() const;
  /// Does nothing when the library cannot be written to.
  void save(std::string_view contents) const;

  static bool is_of_generation(const std::filesystem::path& file, std::int64_t number);

 private:
  std::filesystem::path path_;
  /// Tells apart two generations of one number, as there are after a backup has been put back.
  std::string origin_;
};

}  // namespace shoebox
