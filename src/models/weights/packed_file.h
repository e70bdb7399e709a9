#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "base/files.h"

// A packed file is a run of arrays, each starting on a cache line, and then a checksum.
// It has no index: arrays are read in the order in which they were written.
namespace shoebox {

class PackWriter {
 public:
  template <typename Values>
  void add(const Values& values) {
    add_bytes(std::as_bytes(std::span(values)));
  }

  /// Adds the checksum and writes the file atomically, making its folder if need be.
  void save(const std::filesystem::path& path) &&;

 private:
  void add_bytes(std::span<const std::byte> bytes);

  std::string contents_;
};

/// Empty when the file is missing or damaged.
std::optional<MappedFile> map_packed_file(const std::filesystem::path& path);

/// Hands out views of a file that map_packed_file() has accepted, and that must outlive them.
class PackReader {
 public:
  explicit PackReader(const MappedFile& file) : rest_(file.bytes()) {}

  template <typename Value>
  std::span<const Value> next() {
    const auto bytes = next_bytes();
    return {reinterpret_cast<const Value*>(bytes.data()), bytes.size() / sizeof(Value)};
  }

 private:
  std::span<const std::byte> next_bytes();

  std::span<const std::byte> rest_;
};

}  // namespace shoebox
