#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include <dirent.h>
#include <sys/stat.h>

#include "ingest/common/byte_coding.h"
#include "ingest/scan.h"

namespace shoebox {

/// The names in one folder, from which sidecars are found without asking the disk for absent ones.
class FolderListing {
 public:
  struct Entry {
    std::string name;
    /// As in dirent, so possibly DT_UNKNOWN.
    unsigned char type = DT_UNKNOWN;
  };

  /// `path` ends in a slash.
  explicit FolderListing(std::string path);

  /// The errno of a failure to list all of the folder; else zero.
  [[nodiscard]] int error_number() const { return error_number_; }
  [[nodiscard]] const std::string& path() const { return path_; }
  /// Sorted by name, without junk.
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

  /// As fstatat(2): false with errno set on failure.
  [[nodiscard]] bool look_at(const std::string& name, struct stat& status, int flags) const;

  /// The file of that name and status, with its sidecars and signature.
  [[nodiscard]] MediaFile describe(const std::string& name, const struct stat& status) const;

 private:
  /// From the name in lower case to the real one.
  using Sidecars = std::unordered_multimap<std::string, const std::string*>;

  struct Closer {
    void operator()(DIR* folder) const { ::closedir(folder); }
  };

  void read_entries();
  std::vector<std::string> find_sidecars(const Sidecars& present,
                                         const std::vector<std::string>& names,
                                         ByteWriter& signature) const;

  std::string path_;
  std::unique_ptr<DIR, Closer> folder_;
  int error_number_ = 0;
  std::vector<Entry> entries_;
  Sidecars xmp_files_;
  Sidecars json_files_;
};

}  // namespace shoebox
