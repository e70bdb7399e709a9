#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>

#include "catalog/search/sealed_file.h"
#include "catalog/snapshot.h"
#include "catalog/sql/database.h"

namespace shoebox {

/// Every row's time, position and event, and the rows of every place.
class MomentTable {
 public:
  /// From every item in the database.
  static MomentTable build(sql::Database& database);

  /// Empty when the file is missing or damaged.
  static std::optional<MomentTable> map(const std::filesystem::path& path);

  /// A copy in which the items listed as unpublished are read again. Listing too many is harmless.
  [[nodiscard]] MomentTable updated(sql::Database& database) const;

  void save(const std::filesystem::path& path) const { file_.save(path); }

  [[nodiscard]] Row row_limit() const { return static_cast<Row>(cells_.size()); }
  [[nodiscard]] RowSet all() const;
  [[nodiscard]] Moment moment(Row row) const;
  [[nodiscard]] std::optional<std::uint32_t> event(Row row) const;
  [[nodiscard]] std::span<const PlaceId> places() const { return places_; }
  [[nodiscard]] RowSet in_place(PlaceId place) const;

 private:
  struct Cell {
    std::int64_t local = 0;
    Position position;
    std::uint32_t event = 0;
    std::int16_t utc_offset = 0;
    std::uint8_t precision = 0;
    bool has_offset : 1 = false;
    bool has_position : 1 = false;
    bool position_is_estimated : 1 = false;
    std::uint8_t unused : 5 = 0;
  };
  class Draft;

  explicit MomentTable(SealedFile file);

  [[nodiscard]] RowSet bitmap(std::size_t index) const;

  SealedFile file_;
  std::span<const Cell> cells_;
  std::span<const PlaceId> places_;
};

}  // namespace shoebox
