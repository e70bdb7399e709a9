#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <vector>

#include "indexing/run.h"

namespace shoebox {

/// How the disk differs from the library.
struct Survey {
  /// New and changed files. They wait in the queue of the library's FileStore.
  std::size_t unread = 0;
  /// Known files that are certainly no longer there.
  std::vector<FileId> gone;
};

/// True for a known file that is to count as unread, although it has not changed.
using IsOwed = std::function<bool(FileId)>;

/// Scans the roots, which are in stored form, without opening any file, and records them.
Survey survey_roots(Run& run, const std::vector<std::filesystem::path>& roots,
                    const IndexOptions& options, const IsOwed& is_owed = {});

/// Marks as offline the roots whose shares have stopped answering since the scan.
void note_silent_roots(Run& run);

}  // namespace shoebox
