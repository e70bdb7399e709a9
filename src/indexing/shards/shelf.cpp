#include "indexing/shards/shelf.h"

#include <algorithm>

#include <fmt/format.h>
#include <xxhash.h>

namespace shoebox {
namespace {

namespace fs = std::filesystem;

std::uint64_t digest_of_path(std::string_view path) {
  return XXH3_64bits(path.data(), path.size());
}

}  // namespace

std::vector<fs::path> files_ending_in(const fs::path& folder, std::string_view extension) {
  std::vector<fs::path> files;
  std::error_code failure;
  for (fs::directory_iterator entry(folder, failure); !failure && entry != end(entry);
       entry.increment(failure)) {
    if (entry->path().extension() == extension) {
      files.push_back(entry->path());
    }
  }
  if (failure) {
    throw file_error("list the shards in", folder, failure.value());
  }
  std::ranges::sort(files);
  return files;
}

Shelf::Shelf(const fs::path& folder, Run& run) : reporter_(run.reporter) {
  for (fs::path& path : files_ending_in(folder, shard_extension)) {
    if (run.is_stopped()) {
      break;
    }
    const auto volume = static_cast<std::uint32_t>(volumes_.size());
    volumes_.push_back({.path = std::move(path)});
    ShardListing listing;
    if (!try_reading(volume, [&](const fs::path& shard) { listing = read_shard_listing(shard); })) {
      continue;
    }
    volumes_.back().recipe = listing.recipe;
    volumes_.back().first_path = listing.files.empty() ? "" : listing.files.front().path;
    for (std::uint32_t index = 0; const ShardFile& file : listing.files) {
      places_.push_back({digest_of_path(file.path), file.signature, volume, index++});
    }
  }
  std::ranges::sort(places_, {}, &Place::path_digest);
}

std::span<const Shelf::Place> Shelf::places_of(std::string_view path) const {
  return std::ranges::equal_range(places_, digest_of_path(path), {}, &Place::path_digest);
}

bool Shelf::try_reading(std::size_t volume, const std::function<void(const fs::path&)>& read) {
  Volume& shard = volumes_[volume];
  try {
    if (shard.is_usable) {
      read(shard.path);
    }
  } catch (const Error& error) {
    shard.is_usable = false;
    reporter_.warn(shard.path, fmt::format("{} That shard is left out, and its photos are read "
                                           "again. It can be deleted.",
                                           error.what()));
  }
  return shard.is_usable;
}

}  // namespace shoebox
