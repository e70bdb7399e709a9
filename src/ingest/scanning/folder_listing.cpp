#include "ingest/scanning/folder_listing.h"

#include <algorithm>
#include <cerrno>
#include <utility>

#include <xxhash.h>

#include "ingest/common/ascii.h"
#include "ingest/common/path_parts.h"
#include "ingest/scanning/file_names.h"

namespace shoebox {
namespace {

FileTime modification_time(const struct stat& status) {
  // A broken clock can write a time that nanoseconds since 1970 cannot hold.
  constexpr std::int64_t furthest_second = 9'000'000'000;
  const std::chrono::seconds seconds(
      std::clamp<std::int64_t>(status.st_mtim.tv_sec, -furthest_second, furthest_second));
  return FileTime(seconds + std::chrono::nanoseconds(status.st_mtim.tv_nsec));
}

}  // namespace

FolderListing::FolderListing(std::string path)
    : path_(std::move(path)), folder_(::opendir(path_.c_str())) {
  if (!folder_) {
    error_number_ = errno;
    return;
  }
  read_entries();
  std::ranges::sort(entries_, {}, &Entry::name);
  for (const Entry& entry : entries_) {
    const std::string extension = ascii_lower(extension_of(entry.name));
    if (extension == ".xmp") {
      xmp_files_.emplace(ascii_lower(entry.name), &entry.name);
    } else if (extension == ".json") {
      json_files_.emplace(ascii_lower(entry.name), &entry.name);
    }
  }
}

void FolderListing::read_entries() {
  const std::string_view folder_name = name_of(std::string_view(path_).substr(0, path_.size() - 1));
  while (true) {
    errno = 0;
    const dirent* entry = ::readdir(folder_.get());
    if (entry == nullptr) {
      error_number_ = errno;
      return;
    }
    if (!is_junk(folder_name, entry->d_name)) {
      entries_.push_back({entry->d_name, entry->d_type});
    }
  }
}

bool FolderListing::look_at(const std::string& name, struct stat& status, int flags) const {
  const int descriptor = ::dirfd(folder_.get());
  return descriptor >= 0 && ::fstatat(descriptor, name.c_str(), &status, flags) == 0;
}

std::vector<std::string> FolderListing::find_sidecars(const Sidecars& present,
                                                      const std::vector<std::string>& names,
                                                      ByteWriter& signature) const {
  std::vector<std::string> paths;
  for (const std::string& name : names) {
    const auto [first, last] = present.equal_range(ascii_lower(name));
    if (first == last) {
      continue;
    }
    // Among names that differ in case alone, the one with the same stem is meant.
    const auto same = std::find_if(
        first, last, [&](const auto& found) { return stem_of(*found.second) == stem_of(name); });
    const std::string& found = *(same == last ? first : same)->second;
    if (struct stat status{}; look_at(found, status, 0) && S_ISREG(status.st_mode)) {
      paths.push_back(path_ + found);
      signature(status.st_size, modification_time(status));
    }
  }
  return paths;
}

MediaFile FolderListing::describe(const std::string& name, const struct stat& status) const {
  MediaFile file{.path = path_ + name,
                 .size = static_cast<std::uint64_t>(status.st_size),
                 .modified = modification_time(status)};
  ByteWriter signature;
  signature(file.size, file.modified);
  if (!xmp_files_.empty()) {
    file.xmp_sidecars = find_sidecars(xmp_files_, xmp_sidecar_names(name), signature);
  }
  if (!json_files_.empty()) {
    file.takeout_sidecars = find_sidecars(json_files_, takeout_sidecar_names(name), signature);
  }
  file.signature = XXH3_64bits(signature.bytes().data(), signature.bytes().size());
  return file;
}

}  // namespace shoebox
