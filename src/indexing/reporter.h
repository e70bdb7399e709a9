#pragma once

#include <chrono>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <mutex>
#include <string>

#include "indexing/index.h"

namespace shoebox {

/// Abandons the preparation of a model when the run is stopped.
class Stopped : public std::exception {};

/// Calls the user's callbacks one at a time, and not too often. Thread-safe.
class Reporter {
 public:
  explicit Reporter(const IndexOptions& options) : options_(options) {}

  /// The start and the end of a phase always get through.
  void progress(IndexPhase phase, std::int64_t done, std::int64_t total);

  /// `message` names the path.
  void warn(const std::filesystem::path& path, const std::string& message);
  /// `remark` does not name the path.
  void remark_on(const std::filesystem::path& path, const std::string& remark);
  /// A warning that also counts.
  void unreadable(const std::filesystem::path& path, const std::string& message);

  [[nodiscard]] std::int64_t unreadable_count();

  /// The user's settings, with a callback that takes its turn, and throws Stopped when it should.
  [[nodiscard]] ModelSettings model_settings();

 private:
  const IndexOptions& options_;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point last_progress_;
  std::int64_t unreadable_ = 0;
};

}  // namespace shoebox
