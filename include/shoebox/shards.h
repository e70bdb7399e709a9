#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <stop_token>
#include <vector>

#include "shoebox/library.h"

// Indexing on many computers: one plans, any number write shards, and the first merges them. All
// must see the photos and the folder of shards at the same paths. Failures throw Error.

namespace shoebox {

struct ShardOptions {
  /// Where batches and shards are kept. It may be on a network share.
  std::filesystem::path folder;
  SkippedPasses skipped;
  /// From 1 to 4096. A batch may be larger to keep a pair together, and the last are smaller.
  std::size_t files_per_shard = 256;
};

struct ShardPlan {
  /// Files in the folder of shards, each to be given to a ShardWriter.
  std::vector<std::filesystem::path> batches;
  /// How many photos and videos they list.
  std::int64_t files = 0;
  /// Files that the library is owed, and that are in a shard already.
  std::int64_t files_in_shards = 0;
  bool was_stopped = false;
};

struct MergeSummary {
  IndexSummary changes;
  /// Of `changes.embedded`. The others were looked at on this computer.
  std::int64_t pictures_from_shards = 0;
};

/// Divides the work that Library::index() would do into batches, without opening a photo. Creates
/// the library if it must.
ShardPlan plan_shards(Library& library, const std::vector<std::filesystem::path>& folders,
                      const ShardOptions& options, std::stop_token stop = {});

/// Turns batches into shards, and keeps its models loaded between them. One caller at a time.
class ShardWriter {
 public:
  /// Uses the models and callbacks of `options`, and no library. Zero threads means one a core.
  explicit ShardWriter(LibraryOptions options = {}, std::size_t threads = 0);
  ShardWriter(ShardWriter&& other) noexcept;
  ShardWriter& operator=(ShardWriter&& other) noexcept;
  ~ShardWriter();

  /// Replaces the batch with its shard, all at once, and returns how many files that holds. Any
  /// computers may do so for the same batch, again or at the same time. When it is stopped, it
  /// writes nothing and returns zero.
  std::int64_t write(const std::filesystem::path& batch, const std::stop_token& stop = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Has the outcome of Library::index(), but takes what it can from the shards, and opens only the
/// photos that they lack. A shard that cannot be used gets a warning. No shard is changed.
MergeSummary merge_shards(Library& library, const std::vector<std::filesystem::path>& folders,
                          const ShardOptions& options, std::stop_token stop = {});

}  // namespace shoebox
