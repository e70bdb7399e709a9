#include "indexing/survey.h"

#include <algorithm>
#include <set>

#include <roaring/roaring.hh>

#include "catalog/paths.h"

namespace shoebox {
namespace {

namespace fs = std::filesystem;

class Surveyor {
 public:
  Surveyor(Run& run, const std::vector<fs::path>& roots)
      : run_(run), files_(run.library.files()), roots_(roots) {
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
    auto transaction = run_.library.begin();
    const ScanReport report = scan({.roots = roots_,
                                    .excluded_paths = {run_.library.folder()},
                                    .is_cancelled = [this] { return run_.is_stopped(); }},
                                   [this](const MediaFile& file) { compare(file); });
    if (report.was_cancelled) {
      return {};
    }
    for (const UnreadablePath& unreadable : report.unreadable) {
      run_.reporter.unreadable(unreadable.path, unreadable.message);
      unseen_.insert(unreadable.path);
    }
    for (std::size_t index = 0; index < roots_.size(); ++index) {
      record_root(roots_[index], std::ranges::count(report.offline_roots, index) > 0);
    }
    // As a root, a drive keeps its photos when it is unplugged.
    for (const std::string& drive : report.drives) {
      files_.record_root(drive, false);
    }
    for (const std::string& link : report.empty_links) {
      if (files_.count_under(link) > 0) {
        count_as_offline(link);
      }
    }
    find_gone_files();
    transaction.commit();
    return std::move(survey_);
  }

 private:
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
    if (known == entries_.end() || known->second.signature != file.signature) {
      files_.queue_unread(file);
      ++survey_.unread;
    }
    run_.reporter.progress(IndexPhase::scanning, ++found_, 0);
  }

  /// A folder inside a known root does not become a root: naming it is a quick way to update it.
  void record_root(const fs::path& root, bool is_offline) {
    const bool is_covered = is_reached_from_known_root(root);
    if (known_roots_.contains(root) || (!is_offline && !is_covered)) {
      files_.record_root(root, is_offline);
      known_roots_.insert(root);
    }
    if (is_offline && files_.count_under(root) > 0) {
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
      files_.visit_under(root, [&](FileId file, std::string_view folder, std::string_view name) {
        // Marking it also keeps a file under two roots from being listed twice.
        if (seen_.addChecked(static_cast<std::uint32_t>(file)) &&
            !could_not_be_seen(fs::path(folder) / name)) {
          survey_.gone.push_back(file);
        }
      });
    }
  }

  Run& run_;
  FileStore& files_;
  std::set<fs::path> known_roots_;
  /// Sorted, so that a root comes before those inside it.
  std::vector<fs::path> roots_;
  Survey survey_;
  std::int64_t found_ = 0;
  roaring::Roaring seen_;
  /// Offline roots, and what could not be read.
  std::set<fs::path> unseen_;
  // The folder that the scan is in, and its known files.
  std::string folder_;
  std::unordered_map<std::string, FileStore::Entry> entries_;
};

}  // namespace

Survey survey_roots(Run& run, const std::vector<fs::path>& roots) {
  return Surveyor(run, roots).run();
}

}  // namespace shoebox
