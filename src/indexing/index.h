#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "perceive/embedder.h"
#include "shoebox/status.h"

namespace shoebox {

class HeadStart;
struct MediaFile;

/// In the order in which they run. One with nothing to do is not reported.
enum class IndexPhase {
  scanning,          ///< Counts the files found. The total is not known, and is zero.
  reading_headers,   ///< Dates and places become searchable.
  reading_pictures,  ///< Thumbnails and vectors, newest first.
  comparing_copies,  ///< Files that look like copies, or like moved files, are read in full.
  reading_videos,    ///< Further frames.
  finding_faces,     ///< In pictures that were looked at without the face model.
  reading_text,      ///< Of the pictures that are likely to hold some.
};

/// No two callbacks run at once, the model's among them, but they may come from any thread.
struct IndexOptions {
  ModelSettings models;
  /// Stopping keeps what is done, and the next run does the rest.
  std::stop_token stop;
  /// Called when a phase starts, then about ten times a second while it advances.
  std::function<void(IndexPhase phase, std::int64_t done, std::int64_t total)> on_progress;
  /// The message is a whole sentence that names the path.
  std::function<void(const std::filesystem::path& path, const std::string& message)> on_warning;
  /// Called before the scan lists each folder.
  std::function<void(const std::string& folder)> on_folder;
  /// Asked about each new or changed file. While one is not ready, it is not read, and no file is
  /// taken for deleted.
  std::function<bool(const MediaFile& file)> is_ready;
  /// Work that was done elsewhere, if any.
  HeadStart* head_start = nullptr;
  /// What is skipped stays owed.
  bool skips_faces = false;
  bool skips_ocr = false;
  /// Zero means one for each core, as far as memory allows.
  std::size_t workers = 0;
};

/// Brings a library up to date with some folders or files, creating it if it must. No roots means
/// all that it knows. Throws Error: `busy` when another indexer has the library, and `not_found`
/// for a root that neither exists nor is known to it.
IndexSummary index(const std::filesystem::path& library,
                   const std::vector<std::filesystem::path>& roots, const IndexOptions& options);

}  // namespace shoebox
