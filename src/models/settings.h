#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

namespace shoebox {

/// A slow step of getting a model ready: a download, a checksum, or packing weights.
struct PreparationProgress {
  std::string step;
  std::uint64_t done = 0;
  std::uint64_t total = 0;
  bool counts_bytes = false;
};

struct ModelSettings {
  /// Looked at first, role by role. A role that it lacks comes from the hub's cache.
  std::optional<std::filesystem::path> folder;
  /// May throw, to abandon the step; a download resumes next time.
  std::function<void(const PreparationProgress&)> on_progress;
};

inline void report_progress(const ModelSettings& settings, const PreparationProgress& progress) {
  if (settings.on_progress) {
    settings.on_progress(progress);
  }
}

}  // namespace shoebox
