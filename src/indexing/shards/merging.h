#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "indexing/head_start.h"
#include "indexing/shards/shelf.h"

namespace shoebox {

/// Makes a run of the indexer a merge. The run's own survey and stores decide what is owed, and
/// the shards only stand in for reading a file. So the outcome is that of any other run, and
/// merging twice changes nothing.
class ShardMerger : public HeadStart {
 public:
  /// Throws Error when the folder cannot be listed.
  explicit ShardMerger(std::filesystem::path folder);

  void store_headers(Run& run, Survey& survey) override;
  std::int64_t store_contents(Run& run, const Wanted& wanted) override;

  [[nodiscard]] std::int64_t pictures_stored() const { return pictures_stored_; }

 private:
  std::filesystem::path folder_;
  std::optional<Shelf> shelf_;
  std::int64_t pictures_stored_ = 0;
};

}  // namespace shoebox
