#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

#include "base/files.h"
#include "world/file_format.h"
#include "world/world.h"

namespace shoebox {

/// The mapped world file, as arrays of records. Only this component uses it.
class WorldFile {
 public:
  /// The one that ships with the program.
  static const WorldFile& get();

  /// Reads only the header. Throws for a file that is cut short or of another format.
  explicit WorldFile(const std::filesystem::path& path);

  [[nodiscard]] std::uint64_t version() const { return header().version; }

  template <typename Record>
  [[nodiscard]] std::span<const Record> records(world_format::Section section) const {
    const world_format::Range bytes = header().sections[static_cast<int>(section)];
    return {reinterpret_cast<const Record*>(file_.bytes().data() + bytes.first),
            bytes.count / sizeof(Record)};
  }

  template <typename Record>
  [[nodiscard]] std::span<const Record> records(world_format::Section section,
                                                world_format::Range range) const {
    return records<Record>(section).subspan(range.first, range.count);
  }

  /// The records of one row, where `starts` is the section that says where each row begins.
  template <typename Record>
  [[nodiscard]] std::span<const Record> row(world_format::Section section,
                                            world_format::Section starts, int number) const {
    const auto firsts = records<std::uint32_t>(starts);
    if (number < 0 || number + 1 >= std::ssize(firsts)) {
      return {};
    }
    return records<Record>(section, {firsts[number], firsts[number + 1] - firsts[number]});
  }

  /// The records of a sorted section whose `field` is `wanted`.
  template <typename Record>
  [[nodiscard]] std::span<const Record> find(world_format::Section section,
                                             world_format::Text Record::* field,
                                             std::string_view wanted) const {
    return std::ranges::equal_range(records<Record>(section), wanted, {},
                                    [&](const Record& record) { return text(record.*field); });
  }

  [[nodiscard]] std::string_view text(world_format::Text text) const {
    return &records<char>(world_format::Section::text)[static_cast<std::uint32_t>(text)];
  }

  /// Throws for an id that is not of this file.
  [[nodiscard]] const world_format::PlaceRecord& place(PlaceId id) const;
  [[nodiscard]] PlaceKind kind(PlaceId id) const { return PlaceKind{place(id).kind}; }
  [[nodiscard]] std::span<const PlaceId> around(PlaceId id) const {
    return records<PlaceId>(world_format::Section::place_lists, place(id).around);
  }

  /// Null for a character that the file says nothing about.
  [[nodiscard]] const world_format::Character* character(char32_t code) const;

 private:
  [[nodiscard]] const world_format::Header& header() const {
    return *reinterpret_cast<const world_format::Header*>(file_.bytes().data());
  }

  MappedFile file_;
};

}  // namespace shoebox
