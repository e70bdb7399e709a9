#include "indexing/survey.h"

#include <algorithm>
#include <set>

#include <roaring/roaring.hh>

#include "base/disk.h"
#include "catalog/paths.h"
#include "indexing/scope.h"

namespace shoebox {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> joined(std::vector<fs::path> first, const std::vector<fs::path>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

void warn_of_lost_share(Run& run, const Mount& share) {
  run.reporter.remark_on(share.point,
                         "The share does not answer, so it counts as offline. Its photos stay in "
                         "the library. Index again when it is back.");
}

class Surveyor {
 public:
  Surveyor(Run& run, const std::vector<fs::path>& roots, const IndexOptions& options,
           const IsOwed& is_owed)
      : run_(run),
        options_(options),
        is_owed_(is_owed),
        files_(run.library.files()),
        scope_(read_exclusions(Catalog(run.library.folder())), joined(files_.roots(), roots)),
        roots_(roots) {
    for (const fs::path& root : roots) {
      if (scope_.excludes(root)) {
        run_.reporter.remark_on(root, "It is excluded. To see why, run: shoebox folders");
      }
    }
    // A known root inside a named one may be a drive of its own, which can be offline alone.
    for (const fs::path& known : files_.roots()) {
      known_roots_.insert(known);
      if (is_within_any(known.native(), roots)) {
        roots_.push_back(known);
      }
    }
    std::ranges::sort(roots_);
    roots_.erase(std::ranges::unique(roots_).begin(), roots_.end());
  }

  Survey run() && {
    run_.reporter.progress(IndexPhase::scanning, 0, 0);
    std::vector<fs::path> scanned = roots_;
    std::erase_if(scanned, [this](const fs::path& root) { return scope_.excludes(root); });
    const ScanReport report = scan_and_compare(scanned);
    if (report.was_cancelled) {
      return {};
    }
    std::ranges::for_each(report.lost, [this](const std::string& path) { note_lost(path); });
    auto transaction = run_.library.begin();
    for (const UnreadablePath& unreadable : report.unreadable) {
      run_.reporter.unreadable(unreadable.path, unreadable.message);
      unseen_.insert(unreadable.path);
    }
    for (std::size_t index = 0; index < scanned.size(); ++index) {
      record_root(scanned[index],
                  std::ranges::count(report.offline_roots, index) > 0 || is_lost(scanned[index]));
    }
    // As a root, a drive keeps its photos when it is unplugged.
    for (const std::string& drive : report.drives) {
      files_.record_root(drive, is_lost(drive));
    }
    for (const std::string& link : report.empty_links) {
      if (files_.has_files_under(link)) {
        count_as_offline(link);
      }
    }
    // A file that waits may be one that seems gone, under a new name.
    if (!has_waiting_files_) {
      find_gone_files();
    }
    transaction.commit();
    return std::move(survey_);
  }

 private:
  /// A share can take minutes, during which other commands must be able to write.
  ScanReport scan_and_compare(const std::vector<fs::path>& roots) {
    auto transaction = run_.library.begin_reading();
    ScanReport report = scan({.roots = roots,
                              .excluded_paths = joined({run_.library.folder()}, scope_.paths()),
                              .excluded_patterns = scope_.patterns(),
                              .is_cancelled = [this] { return run_.is_stopped(); },
                              .on_folder = options_.on_folder},
                             [this](const MediaFile& file) { compare(file); });
    transaction.commit();
    return report;
  }

  void compare(const MediaFile& file) {
    const SplitPath path(file.path);
    if (path.folder != folder_) {
      folder_ = path.folder;
      entries_ = files_.entries_in(folder_);
    }
    const auto known = entries_.find(std::string(path.name));
    if (known != entries_.end()) {
      seen_.add(static_cast<std::uint32_t>(known->second.id));
    }
    if (known == entries_.end() || known->second.signature != file.signature ||
        (is_owed_ && is_owed_(known->second.id))) {
      queue_if_ready(file);
    }
    run_.reporter.progress(IndexPhase::scanning, ++found_, 0);
  }

  void queue_if_ready(const MediaFile& file) {
    if (options_.is_ready && !options_.is_ready(file)) {
      has_waiting_files_ = true;
      return;
    }
    files_.queue_unread(file);
    ++survey_.unread;
  }

  void note_lost(const fs::path& path) {
    if (const auto share = Disk(path).share()) {
      if (lost_shares_.insert(share->point).second) {
        warn_of_lost_share(run_, *share);
      }
      unseen_.insert(path);
    } else {
      count_as_offline(path);
    }
    lost_.insert(path);
  }

  [[nodiscard]] bool is_lost(const fs::path& root) const {
    const auto share = lost_shares_.empty() ? std::nullopt : Disk(root).share();
    return lost_.contains(root) || (share && lost_shares_.contains(share->point));
  }

  /// A folder inside a known root does not become a root: naming it is a quick way to update it.
  void record_root(const fs::path& root, bool is_offline) {
    const bool is_covered = is_reached_from_known_root(root);
    if (known_roots_.contains(root) || (!is_offline && !is_covered)) {
      files_.record_root(root, is_offline);
      known_roots_.insert(root);
    }
    if (is_lost(root)) {
      unseen_.insert(root);
    } else if (is_offline && files_.has_files_under(root)) {
      count_as_offline(root);
    } else if (is_offline && !unseen_.contains(root)) {
      run_.reporter.remark_on(root, "It holds no photos or videos.");
    }
  }

  [[nodiscard]] bool is_reached_from_known_root(const fs::path& path) const {
    for (fs::path around = path; around.has_relative_path();) {
      around = around.parent_path();
      if (known_roots_.contains(around)) {
        return !is_skipped_under(around, path);
      }
    }
    return false;
  }

  void count_as_offline(const fs::path& folder) {
    if (unseen_.insert(folder).second) {
      run_.reporter.remark_on(folder,
                              "It is missing or holds no photos, so it counts "
                              "as offline. Its photos stay in the library.");
    }
  }

  [[nodiscard]] bool could_not_be_seen(fs::path path) const {
    for (; !unseen_.contains(path); path = path.parent_path()) {
      if (!path.has_relative_path()) {
        return false;
      }
    }
    return true;
  }

  void find_gone_files() {
    for (const fs::path& root : roots_) {
      // None of an offline root's files can be gone, unless it has been excluded.
      if (could_not_be_seen(root) && scope_.paths().empty() && scope_.patterns().empty()) {
        continue;
      }
      files_.visit_under(root, [&](FileId file, std::string_view folder, std::string_view name) {
        // Marking it also keeps a file under two roots from being listed twice.
        if (seen_.addChecked(static_cast<std::uint32_t>(file))) {
          const fs::path path = fs::path(folder) / name;
          if (!could_not_be_seen(path) || scope_.excludes(path)) {
            survey_.gone.push_back(file);
          }
        }
      });
    }
  }

  Run& run_;
  const IndexOptions& options_;
  const IsOwed& is_owed_;
  FileStore& files_;
  Scope scope_;
  std::set<fs::path> known_roots_;
  /// Sorted, so that a root comes before those inside it.
  std::vector<fs::path> roots_;
  Survey survey_;
  std::int64_t found_ = 0;
  roaring::Roaring seen_;
  /// Offline roots, and what could not be read.
  std::set<fs::path> unseen_;
  std::set<fs::path> lost_;
  /// By mount point.
  std::set<std::string> lost_shares_;
  bool has_waiting_files_ = false;
  // The folder that the scan is in, and its known files.
  std::string folder_;
  std::unordered_map<std::string, FileStore::Entry> entries_;
};

}  // namespace

Survey survey_roots(Run& run, const std::vector<fs::path>& roots, const IndexOptions& options,
                    const IsOwed& is_owed) {
  return Surveyor(run, roots, options, is_owed).run();
}

void note_silent_roots(Run& run) {
  FileStore& files = run.library.files();
  std::set<std::string> shares;
  for (const fs::path& root : files.roots()) {
    if (const Disk disk(root); disk.is_silent() && !files.is_offline(root)) {
      files.record_root(root, true);
      if (shares.insert(disk.share()->point).second) {
        warn_of_lost_share(run, *disk.share());
      }
    }
  }
}

}  // namespace shoebox
