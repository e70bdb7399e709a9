#include "indexing/shards/matching.h"

#include <algorithm>
#include <numeric>

#include <xxhash.h>

#include "catalog/paths.h"

namespace shoebox {
namespace {

namespace fs = std::filesystem;

std::uint64_t digest_of_paths(const ShardListing& listing) {
  std::uint64_t digest = listing.files.size();
  for (const ShardFile& file : listing.files) {
    digest = XXH3_64bits_withSeed(file.path.data(), file.path.size(), digest ^ file.signature);
  }
  return digest;
}

/// The files that the usual passes would read for some items.
class OwedLooks {
 public:
  struct Owed {
    FileId file{};
    ItemId item{};
    std::optional<int> orientation;
    bool is_found = false;
  };

  OwedLooks(Run& run, std::span<const ItemId> items) {
    auto transaction = run.library.begin_reading();
    for (const ItemId item : items) {
      if (run.is_stopped()) {
        break;
      }
      if (const PictureJob job = run.library.pictures().job_for(item); !job.copies.empty()) {
        owed_.push_back({job.copies.front().id, item, job.orientation});
      }
    }
    transaction.commit();
    std::ranges::sort(owed_, {}, &Owed::file);
  }

  /// Null when the file is not one of them, or has been found.
  Owed* of(FileId file) {
    const auto owed = std::ranges::lower_bound(owed_, file, {}, &Owed::file);
    return owed == owed_.end() || owed->file != file || owed->is_found ? nullptr : &*owed;
  }

 private:
  std::vector<Owed> owed_;
};

/// Tells which files the library has in the same version. Give it a folder's files together.
class CurrentFiles {
 public:
  explicit CurrentFiles(FileStore& store) : store_(store) {}

  FileId id_of(const ShardFile& file) {
    const SplitPath path(file.path);
    if (path.folder != folder_) {
      folder_ = path.folder;
      entries_ = store_.entries_in(folder_);
    }
    const auto known = entries_.find(std::string(path.name));
    const bool is_same = known != entries_.end() && known->second.signature == file.signature;
    return is_same ? known->second.id : FileId{};
  }

 private:
  FileStore& store_;
  std::string folder_;
  std::unordered_map<std::string, FileStore::Entry> entries_;
};

}  // namespace

ShardMatcher::ShardMatcher(Run& run, Shelf& shelf) : run_(run), shelf_(shelf) {
  std::vector<std::size_t> order(shelf.volumes().size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(
      order, {}, [&](std::size_t volume) -> auto& { return shelf.volumes()[volume].first_path; });
  CurrentFiles current(run.library.files());
  for (const std::size_t volume : order) {
    ShardListing listing;
    if (!run.is_stopped()) {
      shelf.try_reading(volume, [&](const fs::path& path) { listing = read_shard_listing(path); });
    }
    Known& known = known_.emplace_back(Known{.volume = volume, .digest = digest_of_paths(listing)});
    for (const ShardFile& file : listing.files) {
      known.ids.push_back(file.look ? current.id_of(file) : FileId{});
    }
  }
}

void ShardMatcher::match(
    std::span<const ItemId> items, const Need& need,
    const std::function<void(const ShardRecipe&, std::span<const Match>)>& take) {
  OwedLooks owed_looks(run_, items);
  const auto is_owed = [&](FileId file) { return owed_looks.of(file) != nullptr; };
  for (const auto& [volume, ids, digest] : known_) {
    Shard shard;
    const auto read = [&](const fs::path& path) {
      shard = read_shard(path, need.wants_thumbnails);
    };
    if (run_.is_stopped() || !need.suits(shelf_.volumes()[volume].recipe) ||
        std::ranges::none_of(ids, is_owed) || !shelf_.try_reading(volume, read) ||
        digest_of_paths(shard.listing) != digest) {
      continue;
    }
    std::vector<Match> matches;
    for (std::size_t index = 0; index < ids.size(); ++index) {
      const ShardFile& file = shard.listing.files[index];
      OwedLooks::Owed* owed = owed_looks.of(ids[index]);
      if (owed == nullptr || !file.look) {
        continue;
      }
      const ShardLook& look = shard.looks[*file.look];
      if (look.orientation == owed->orientation && (!need.is_in || need.is_in(look))) {
        owed->is_found = true;
        const auto thumbnail =
            need.wants_thumbnails ? shard.thumbnails[*file.look] : std::string_view();
        matches.push_back({owed->item, owed->file, file, look, thumbnail});
      }
    }
    take(shard.listing.recipe, matches);
  }
}

std::vector<HashedFile> ShardMatcher::hashes_of(std::vector<FileId> files) {
  std::ranges::sort(files);
  const auto is_wanted = [&](FileId file) { return std::ranges::binary_search(files, file); };
  std::vector<HashedFile> hashed;
  for (const auto& [volume, ids, digest] : known_) {
    ShardListing listing;
    const auto read = [&](const fs::path& path) { listing = read_shard_listing(path); };
    if (run_.is_stopped() || std::ranges::none_of(ids, is_wanted) ||
        !shelf_.try_reading(volume, read) || digest_of_paths(listing) != digest) {
      continue;
    }
    for (std::size_t index = 0; index < ids.size(); ++index) {
      if (is_wanted(ids[index])) {
        hashed.push_back({ids[index], listing.files[index].hash});
      }
    }
  }
  return hashed;
}

}  // namespace shoebox
