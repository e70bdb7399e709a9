#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <vector>

#include "indexing/index.h"
#include "indexing/watching/notifier.h"

namespace shoebox {

struct WatchSettings {
  /// One run of the indexer, as index() is.
  std::function<IndexSummary(const std::vector<std::filesystem::path>& roots, const IndexOptions&)>
      update;
  /// Hears of the first run, and of each later one that changes something. May be empty.
  std::function<void(const IndexSummary&)> on_update;
  /// How long things must stand still before they are read.
  std::chrono::milliseconds quiet_time = std::chrono::seconds(2);
  /// Between scans of roots that give no news of their changes.
  std::chrono::milliseconds poll_interval = std::chrono::minutes(1);
  /// Asked in every quiet time. True has all roots updated, though no file changed. May be empty.
  std::function<bool()> has_new_settings;
};

/// Keeps a library up to date with some folders, or else with all its roots, until `options` stops
/// it. It holds the library's lock only during a run. What the first run throws passes through,
/// unless it is `busy`; later failures are warnings, and are tried again.
void watch(const std::filesystem::path& library, const std::vector<std::filesystem::path>& folders,
           const IndexOptions& options, const WatchSettings& settings, Notifier& notifier);

}  // namespace shoebox
