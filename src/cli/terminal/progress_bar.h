#pragma once

#include <chrono>
#include <mutex>
#include <string>

#include "shoebox/library.h"

namespace shoebox::cli {

/// "[####----] 120/486  7.9/s  46 s left". The rate is of `gained` steps in `elapsed`.
std::string describe_progress(const Progress& progress, std::uint64_t gained,
                              std::chrono::duration<double> elapsed);

/// Shows progress on standard error: one redrawn line on a terminal, and a line now and then
/// anywhere else. Thread-safe, since a server indexes while it announces itself.
class ProgressBar {
 public:
  ProgressBar() = default;
  ~ProgressBar() { clear(); }
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void show(const Progress& progress);

  /// Makes room for other output. The next show() draws the bar again.
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  std::mutex mutex_;
  Progress at_start_;
  Clock::time_point started_;
  Clock::time_point last_shown_;
  bool is_on_screen_ = false;
};

}  // namespace shoebox::cli
