#include "indexing/shards/merging.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/counting.h"
#include "indexing/shards/content_merge.h"

namespace shoebox {
namespace {

namespace fs = std::filesystem;

class HeaderMerge {
 public:
  HeaderMerge(Run& run, Shelf& shelf) : run_(run), shelf_(shelf) {}

  /// Takes so many files off the queue, and puts back those that no shard has. Returns how many.
  std::size_t run(std::size_t count, const fs::path& folder) {
    constexpr std::size_t files_per_commit = 8192;
    for (std::size_t done = 0; done < count && !run_.is_stopped();) {
      report(done, count);
      auto transaction = run_.library.begin();
      for (const std::size_t end = std::min(count, done + files_per_commit); done < end; ++done) {
        take(*run_.library.files().next_unread());
      }
      transaction.commit();
    }
    if (run_.is_stopped()) {
      return 0;
    }
    warn_of(changed_, "that changed after the shards were planned", folder);
    warn_of(missing_, "that no shard holds", folder);
    return changed_ + missing_;
  }

 private:
  void take(const MediaFile& file) {
    const auto places = shelf_.places_of(file.path);
    bool has_same_version = false;
    for (const Shelf::Place& place : places) {
      if (place.signature != file.signature) {
        continue;
      }
      has_same_version = true;
      if (const ShardFile* found = file_at(place); found != nullptr && found->path == file.path) {
        store(file, *found);
        return;
      }
    }
    ++(places.empty() || has_same_version ? missing_ : changed_);
    run_.library.files().queue_unread(file);
  }

  /// Null when the shard can no longer be read.
  const ShardFile* file_at(const Shelf::Place& place) {
    // Batches follow the order of the scan, so few shards are in use at a time.
    constexpr std::size_t most_kept = 16;
    if (!listings_.contains(place.volume)) {
      if (listings_.size() >= most_kept) {
        listings_.clear();
      }
      ShardListing& listing = listings_[place.volume];
      shelf_.try_reading(place.volume,
                         [&](const fs::path& path) { listing = read_shard_listing(path); });
    }
    const std::vector<ShardFile>& files = listings_[place.volume].files;
    return place.file < files.size() ? &files[place.file] : nullptr;
  }

  void store(const MediaFile& file, const ShardFile& found) {
    for (const std::string& warning : found.warnings) {
      run_.reporter.warn(file.path, warning);
    }
    FileReading reading{.file = file, .fingerprint = found.fingerprint, .problem = found.problem};
    if (found.problem) {
      run_.reporter.unreadable(file.path, *found.problem);
    } else {
      reading.facts = deserialise_facts(found.facts);
    }
    run_.library.files().store(reading);
  }

  void warn_of(std::size_t files, std::string_view state, const fs::path& folder) {
    if (files > 0) {
      run_.reporter.remark_on(folder, fmt::format("{} {} will be read on this computer.",
                                                  counted(files, "file"), state));
    }
  }

  void report(std::size_t done, std::size_t total) {
    run_.reporter.progress(IndexPhase::reading_headers, static_cast<std::int64_t>(done),
                           static_cast<std::int64_t>(total));
  }

  Run& run_;
  Shelf& shelf_;
  std::map<std::uint32_t, ShardListing> listings_;
  std::size_t changed_ = 0;
  std::size_t missing_ = 0;
};

}  // namespace

ShardMerger::ShardMerger(fs::path folder) : folder_(std::move(folder)) {
  // Fails before a library is made.
  files_ending_in(folder_, shard_extension);
}

void ShardMerger::store_headers(Run& run, Survey& survey) {
  shelf_.emplace(folder_, run);
  survey.unread = HeaderMerge(run, *shelf_).run(survey.unread, folder_);
}

std::int64_t ShardMerger::store_contents(Run& run, const Wanted& wanted) {
  pictures_stored_ = merge_contents(run, shelf_.value(), wanted);
  shelf_.reset();
  return pictures_stored_;
}

}  // namespace shoebox
