#include "catalog/search/sealed_file.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

#include <xxhash.h>

namespace shoebox {
namespace {

/// Change this with the layout of any search file: older files are then rebuilt. So are those
/// from a machine with another byte order.
constexpr std::uint64_t layout_mark = 0x53'48'4f'45'42'58'00'01;
constexpr std::size_t cache_line = 64;

/// The file starts with one of these for each section.
struct Entry {
  std::uint64_t mark = layout_mark;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  std::uint64_t checksum = 0;
};

Entry entry_of(std::span<const std::byte> contents, std::size_t section) {
  Entry entry;
  std::memcpy(&entry, &contents[section * sizeof(Entry)], sizeof(Entry));
  return entry;
}

std::size_t aligned(std::size_t offset) {
  return (offset + cache_line - 1) / cache_line * cache_line;
}

std::uint64_t checksum_of(std::span<const std::byte> bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

bool has_layout(std::span<const std::byte> contents, std::size_t sections) {
  std::size_t end = sections * sizeof(Entry);
  if (contents.size() < end) {
    return false;
  }
  for (std::size_t section = 0; section < sections; ++section) {
    const Entry entry = entry_of(contents, section);
    if (entry.mark != layout_mark || entry.offset != aligned(end) || entry.size > contents.size()) {
      return false;
    }
    end = entry.offset + entry.size;
  }
  return end == contents.size();
}

}  // namespace

SealedFile::SealedFile(std::initializer_list<std::span<const std::byte>> sections) {
  std::vector<Entry> entries;
  std::size_t end = sections.size() * sizeof(Entry);
  for (const auto section : sections) {
    entries.push_back(
        {.offset = aligned(end), .size = section.size(), .checksum = checksum_of(section)});
    end = aligned(end) + section.size();
  }
  held_.resize(end);
  std::ranges::copy(section_of(entries), held_.begin());
  for (std::size_t index = 0; const auto section : sections) {
    std::ranges::copy(section, held_.data() + entries[index++].offset);
  }
}

std::optional<SealedFile> SealedFile::map(const std::filesystem::path& path, std::size_t sections) {
  try {
    MappedFile mapped(path);
    if (!has_layout(mapped.bytes(), sections)) {
      return std::nullopt;
    }
    return SealedFile(std::move(mapped));
  } catch (const Error&) {
    return std::nullopt;
  }
}

bool SealedFile::is_intact(std::size_t section) const {
  return checksum_of(bytes_of(section)) == entry_of(contents(), section).checksum;
}

void SealedFile::save(const std::filesystem::path& path) const {
  write_file_atomically(path,
                        {reinterpret_cast<const char*>(contents().data()), contents().size()});
}

std::span<const std::byte> SealedFile::contents() const {
  return held_.empty() ? mapped_.bytes() : std::span(held_);
}

std::span<const std::byte> SealedFile::bytes_of(std::size_t section) const {
  const Entry entry = entry_of(contents(), section);
  return contents().subspan(entry.offset, entry.size);
}

}  // namespace shoebox
