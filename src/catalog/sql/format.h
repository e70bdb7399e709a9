#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "catalog/sql/database.h"

namespace shoebox::sql {

/// One kind of database file, and how it came to be what it is.
struct Format {
  std::int32_t application_id = 0;
  /// Script n turns version n into version n + 1. A released script never changes.
  std::span<const std::string_view> migrations;

  [[nodiscard]] int version() const { return static_cast<int>(migrations.size()); }
};

extern const Format catalog_format;
extern const Format thumbnails_format;

/// Zero for a new, empty file. Refuses another program's file, and that of a later release.
int stored_version(Database& database, const Format& format);

/// Runs the migrations that the file lacks, all or none, and sets the connection up for writing.
void upgrade(Database& database, const Format& format);

}  // namespace shoebox::sql
