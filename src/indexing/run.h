#pragma once

#include <algorithm>
#include <chrono>
#include <memory>
#include <stop_token>

#include "catalog/write/library_writer.h"
#include "indexing/crew.h"
#include "indexing/reporter.h"

namespace shoebox {

class TextReader;

/// What the passes of one run share.
struct Run {
  Run(const std::filesystem::path& folder, const IndexOptions& options)
      : library(folder),
        reporter(options),
        stop(options.stop),
        crew(options.stop, options.workers) {}

  [[nodiscard]] bool is_stopped() const { return stop.stop_requested(); }

  LibraryWriter library;
  Reporter reporter;
  std::stop_token stop;
  Crew crew;
  /// Loaded by the text pass, unless an earlier run with the same model has handed it on.
  std::shared_ptr<const TextReader> text_reader;
};

/// Spaces out a chore: every few seconds, or less often when it is slow, so that it takes a small
/// share of the time in a library of any size.
class Pacer {
 public:
  template <typename Chore>
  void run_if_due(const Chore& chore) {
    const auto start = Clock::now();
    if (start >= due_) {
      chore();
      const auto end = Clock::now();
      due_ = end + std::max<Clock::duration>(shortest_interval, rest_per_effort * (end - start));
    }
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::seconds shortest_interval{2};
  static constexpr int rest_per_effort = 4;

  Clock::time_point due_ = Clock::now() + shortest_interval;
};

/// True for a failure that will recur until the file changes.
inline bool is_lasting(FileFailure failure) {
  return failure != FileFailure::vanished && failure != FileFailure::unreadable &&
         failure != FileFailure::cancelled;
}

}  // namespace shoebox
