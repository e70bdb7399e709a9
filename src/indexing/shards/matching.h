#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "indexing/shards/shelf.h"

namespace shoebox {

/// Finds the work that a library is owed in a shelf's shards, reading them one after another.
class ShardMatcher {
 public:
  /// Only files that are in the library as a shard saw them can match.
  ShardMatcher(Run& run, Shelf& shelf);

  struct Match {
    ItemId item{};
    FileId id{};
    const ShardFile& file;
    const ShardLook& look;
    /// Empty unless it was wanted.
    std::string_view thumbnail;
  };

  struct Need {
    std::function<bool(const ShardRecipe&)> suits;
    /// By default, any look will do.
    std::function<bool(const ShardLook&)> is_in;
    bool wants_thumbnails = false;
  };

  /// Gives the looks at the items' best copies, a shard's at a time, and each item at most once.
  void match(std::span<const ItemId> items, const Need& need,
             const std::function<void(const ShardRecipe&, std::span<const Match>)>& take);

  /// Of those files that a shard has read in full.
  std::vector<HashedFile> hashes_of(std::vector<FileId> files);

 private:
  struct Known {
    std::size_t volume = 0;
    /// For each of the shard's files. No file has the id zero.
    std::vector<FileId> ids;
    /// Of those files, since a writer that was taken for dead may yet replace the shard.
    std::uint64_t digest = 0;
  };

  Run& run_;
  Shelf& shelf_;
  std::vector<Known> known_;
};

}  // namespace shoebox
