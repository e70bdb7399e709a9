#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"

namespace shoebox {

/// A file of parts, each with a checksum, that can be read one by one: the container of batches
/// and shards. It is the same on every machine, and is never mapped or locked, so it is safe on a
/// network share.
class PartsFile {
 public:
  struct Kind {
    /// The file's first bytes.
    std::string_view mark;
    std::uint64_t version = 0;
    std::size_t parts = 0;
  };

  /// Readers see all of the file or none of it.
  static void write(const std::filesystem::path& path, const Kind& kind,
                    std::span<const std::string> parts);

  /// Throws Error, with a sentence that names the file: `unsupported` for another version, and
  /// `storage` when it is cut short or no such file.
  PartsFile(std::filesystem::path path, const Kind& kind);

  /// Throws `storage` when the part is damaged.
  [[nodiscard]] std::string read(std::size_t part) const;

 private:
  struct Extent {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    std::uint64_t checksum = 0;
  };

  [[nodiscard]] std::string read_at(std::uint64_t offset, std::size_t size) const;
  [[nodiscard]] std::uint64_t number_at(std::uint64_t offset) const;
  [[nodiscard]] Error fault(ErrorKind kind, std::string_view what) const;

  std::filesystem::path path_;
  Descriptor file_;
  std::vector<Extent> extents_;
};

}  // namespace shoebox
