#include "indexing/watching/watch.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/disk.h"
#include "indexing/watching/settling.h"
#include "indexing/watching/watched_roots.h"
#include "shoebox/error.h"

namespace shoebox {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

/// In quiet times. A folder that never falls quiet is scanned all the same.
constexpr int longest_delay = 15;
/// In quiet times. Without news that a file is still open, its copying may merely have stalled.
constexpr int polled_rest = 5;
/// Every root is scanned this many polls apart, for what no news tells: a linked file's target.
constexpr int polls_per_sweep = 60;
/// Polling a large, slow share takes about a tenth of the time at most.
constexpr int rest_per_effort = 9;
constexpr std::size_t most_remembered_warnings = 10'000;

bool has_changed_anything(const IndexSummary& summary) {
  return summary.unchanged != summary.total ||
         summary.removed + summary.duplicates + summary.embedded > 0;
}

class Watcher {
 public:
  Watcher(fs::path library, const std::vector<fs::path>& folders, const IndexOptions& options,
          const WatchSettings& settings, Notifier& notifier)
      : library_(std::move(library)),
        given_(options),
        options_(options),
        settings_(settings),
        notifier_(notifier),
        roots_(folders) {
    options_.on_folder = [this](const std::string& folder) { follow(folder); };
    options_.is_ready = [this](const MediaFile& file) { return is_ready(file); };
    options_.on_progress = [this](IndexPhase phase, std::int64_t done, std::int64_t total) {
      // Most later scans find nothing, and are not worth a word.
      if (given_.on_progress && (!has_updated_ || phase != IndexPhase::scanning)) {
        given_.on_progress(phase, done, total);
      }
    };
    options_.on_warning = [this](const fs::path& path, const std::string& message) {
      warn_once(path, message);
    };
  }

  void run() {
    while (!try_update(roots_.named(), true) && !is_stopped()) {
      notifier_.wait(settings_.quiet_time, options_.stop);
    }
    if (is_stopped()) {
      return;
    }
    const Catalog catalog(library_);
    sweep_due_ = Clock::now() + polls_per_sweep * settings_.poll_interval;
    for (listen(); !is_stopped(); listen()) {
      const bool has_new_settings = settings_.has_new_settings && settings_.has_new_settings();
      if (roots_.take_changes(catalog) || has_new_settings) {
        sweep_due_ = Clock::now();
      }
      if (Clock::now() >= retry_due_) {
        update_what_is_due(catalog);
      }
    }
  }

 private:
  [[nodiscard]] bool is_stopped() const { return options_.stop.stop_requested(); }

  /// Returns once there has been no news for the quiet time.
  void listen() {
    for (int round = 0; round < longest_delay && !is_stopped(); ++round) {
      if (!notifier_.wait(settings_.quiet_time, options_.stop)) {
        return;
      }
      has_news_ = true;
    }
  }

  void update_what_is_due(const Catalog& catalog) {
    const bool is_sweep = Clock::now() >= sweep_due_;
    const bool is_poll = is_sweep || Clock::now() >= poll_due_;
    const std::vector<fs::path> due = roots_.due(
        catalog, {.news = std::exchange(has_news_, false), .poll = is_poll, .sweep = is_sweep});
    if (is_poll) {
      poll_due_ = Clock::now() + settings_.poll_interval;
    }
    if (!due.empty() && !try_update(due, is_poll)) {
      sweep_due_ = Clock::now();
    } else if (is_sweep) {
      sweep_due_ = Clock::now() + polls_per_sweep * settings_.poll_interval;
    }
  }

  /// False when it must be tried again.
  bool try_update(const std::vector<fs::path>& roots, bool is_poll) {
    roots_.begin_scan(roots);
    const auto start = Clock::now();
    scan_end_ = start;
    has_polled_files_waiting_ = false;
    IndexSummary summary;
    try {
      summary = settings_.update(roots, options_);
    } catch (const Error& error) {
      const bool is_busy = error.kind() == ErrorKind::busy;
      if (!has_updated_ && !is_busy) {
        throw;
      }
      warn_once(library_, error.what());
      retry_due_ = Clock::now() + (is_busy ? settings_.quiet_time : settings_.poll_interval);
      return false;
    }
    if (is_poll || has_polled_files_waiting_) {
      const auto interval =
          has_polled_files_waiting_ ? polled_rest * settings_.quiet_time : settings_.poll_interval;
      poll_due_ =
          Clock::now() + std::max<Clock::duration>(interval, rest_per_effort * (scan_end_ - start));
    }
    const bool is_first = !std::exchange(has_updated_, true);
    if (settings_.on_update && (is_first || has_changed_anything(summary))) {
      settings_.on_update(summary);
    }
    return true;
  }

  void follow(const std::string& folder) {
    scan_end_ = Clock::now();
    is_on_share_ = Disk(folder).share().has_value();
    is_followed_ = !is_on_share_ && notifier_.follow(folder);
    roots_.note_folder(folder, is_followed_);
    if (!is_followed_ && !is_on_share_) {
      warn_once(library_,
                "The system cannot report changes in every folder, so some are polled. On Linux, "
                "raise fs.inotify.max_user_watches.");
    }
  }

  bool is_ready(const MediaFile& file) {
    const auto rest = (is_followed_ ? 1 : polled_rest) * settings_.quiet_time;
    if (settling_.has_settled(file, rest, !is_on_share_) &&
        !notifier_.is_being_written(file.path)) {
      roots_.note_photo(file.path);
      return true;
    }
    (is_followed_ ? has_news_ : has_polled_files_waiting_) = true;
    return false;
  }

  void warn_once(const fs::path& path, const std::string& message) {
    if (warnings_.size() >= most_remembered_warnings) {
      warnings_.clear();
    }
    if (warnings_.insert(message).second && given_.on_warning) {
      given_.on_warning(path, message);
    }
  }

  fs::path library_;
  const IndexOptions& given_;
  IndexOptions options_;
  const WatchSettings& settings_;
  Notifier& notifier_;
  WatchedRoots roots_;
  Settling settling_;
  std::set<std::string> warnings_;

  bool has_updated_ = false;
  bool has_news_ = false;
  bool has_polled_files_waiting_ = false;
  Clock::time_point poll_due_;
  Clock::time_point sweep_due_;
  Clock::time_point retry_due_;

  // Of the folder that the scan reached last.
  Clock::time_point scan_end_;
  bool is_on_share_ = false;
  bool is_followed_ = false;
};

}  // namespace

void watch(const fs::path& library, const std::vector<fs::path>& folders,
           const IndexOptions& options, const WatchSettings& settings, Notifier& notifier) {
  Watcher(library, folders, options, settings, notifier).run();
}

}  // namespace shoebox
