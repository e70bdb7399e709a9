#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/shards/shard.h"
#include "indexing/run.h"

namespace shoebox {

/// The shards in a folder, and which files they hold, in 24 bytes a file.
class Shelf {
 public:
  struct Volume {
    std::filesystem::path path;
    ShardRecipe recipe;
    /// Of its first file.
    std::string first_path;
    bool is_usable = true;
  };

  struct Place {
    std::uint64_t path_digest = 0;
    std::uint64_t signature = 0;
    std::uint32_t volume = 0;
    /// An index into the shard's files.
    std::uint32_t file = 0;
  };

  /// Reads every shard's listing, and warns of those that cannot be used.
  Shelf(const std::filesystem::path& folder, Run& run);

  [[nodiscard]] const std::vector<Volume>& volumes() const { return volumes_; }

  /// Every version of the file that a shard holds.
  [[nodiscard]] std::span<const Place> places_of(std::string_view path) const;

  /// Calls `read` with the shard's path, unless it has failed before. An Error becomes a warning.
  /// True when it succeeded.
  bool try_reading(std::size_t volume,
                   const std::function<void(const std::filesystem::path&)>& read);

 private:
  Reporter& reporter_;
  std::vector<Volume> volumes_;
  /// By digest.
  std::vector<Place> places_;
};

/// The files in a folder that have this extension, by name. Throws Error when it cannot be listed.
std::vector<std::filesystem::path> files_ending_in(const std::filesystem::path& folder,
                                                   std::string_view extension);

}  // namespace shoebox
