#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace shoebox {

/// What one run of the indexer did. Added, changed, moved and unchanged items make up the total.
struct IndexSummary {
  std::int64_t added = 0;
  std::int64_t changed = 0;
  std::int64_t moved = 0;
  std::int64_t removed = 0;
  std::int64_t unchanged = 0;
  /// Files newly found to be copies of other files.
  std::int64_t duplicates = 0;
  /// Files and folders that this run failed to read.
  std::int64_t unreadable = 0;
  /// Pictures that this run embedded.
  std::int64_t embedded = 0;
  /// Items in the whole library.
  std::int64_t total = 0;
  bool was_stopped = false;
};

struct RootStatus {
  std::filesystem::path path;
  /// It is missing now, or held no photo when it was last scanned.
  bool is_offline = false;
};

/// A file that could not be read, and is left alone until it changes.
struct Problem {
  std::filesystem::path path;
  /// Names the file.
  std::string message;
};

struct LibraryStatus {
  std::int64_t items = 0;
  /// With more to go on than the file's own time.
  std::int64_t with_date = 0;
  /// With a recorded position.
  std::int64_t with_position = 0;
  std::int64_t with_estimated_position = 0;
  std::int64_t embedded = 0;
  /// Items whose pictures the next run of the indexer will look at.
  std::int64_t waiting = 0;
  std::int64_t events = 0;
  /// Of the items with a date.
  std::optional<std::chrono::local_seconds> earliest;
  std::optional<std::chrono::local_seconds> latest;
  std::vector<RootStatus> roots;
  std::vector<Problem> problems;
  /// Thumbnails included.
  std::uint64_t bytes_on_disk = 0;
  std::uint64_t thumbnail_bytes = 0;
  /// Empty until a picture has been embedded.
  std::string embedding_model;
  int format_version = 0;
};

}  // namespace shoebox
