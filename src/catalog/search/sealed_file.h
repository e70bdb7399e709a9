#pragma once

#include <cstddef>
#include <filesystem>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/files.h"

namespace shoebox {

/// A fixed number of arrays, each with a checksum: the container of every search file. It is
/// either mapped from disk or held in memory. Moving it leaves its bytes where they are.
class SealedFile {
 public:
  explicit SealedFile(std::initializer_list<std::span<const std::byte>> sections);

  /// Empty when the file is missing, unreadable, cut short or of another layout.
  static std::optional<SealedFile> map(const std::filesystem::path& path, std::size_t sections);

  /// Reads the whole section.
  [[nodiscard]] bool is_intact(std::size_t section) const;

  template <typename Element>
  [[nodiscard]] std::span<const Element> array(std::size_t section) const {
    const auto found = bytes_of(section);
    return {reinterpret_cast<const Element*>(found.data()), found.size() / sizeof(Element)};
  }

  void save(const std::filesystem::path& path) const;

 private:
  explicit SealedFile(MappedFile mapped) : mapped_(std::move(mapped)) {}

  [[nodiscard]] std::span<const std::byte> contents() const;
  [[nodiscard]] std::span<const std::byte> bytes_of(std::size_t section) const;

  MappedFile mapped_;
  std::vector<std::byte> held_;
};

template <typename Element>
std::span<const std::byte> section_of(const std::vector<Element>& elements) {
  return std::as_bytes(std::span(elements));
}

}  // namespace shoebox
