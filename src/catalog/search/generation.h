#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "catalog/library_folder.h"
#include "catalog/search/moment_table.h"
#include "catalog/search/vector_segment.h"
#include "catalog/sql/database.h"

namespace shoebox {

/// The set of search files that the database names as current.
struct Generation {
  std::int64_t number = 0;
  /// The number of the generation that last changed the moment table.
  std::int64_t moments = 0;
  std::int64_t model = 0;
  std::string model_name;
  std::size_t dimensions = 0;
  /// Oldest first.
  std::vector<SegmentRange> segments;

  static Generation read(sql::Database& database);
};

/// Finds the files of a generation. One that is missing or damaged is made again from the database,
/// and saved if the folder can be written to. That needs no lock: the database may by then be ahead
/// of the generation, but the next one corrects whatever differs.
class SearchFiles {
 public:
  SearchFiles(sql::Database& database, const LibraryFolder& folder)
      : database_(database), folder_(folder) {}

  [[nodiscard]] MomentTable moments(const Generation& generation) const;
  [[nodiscard]] VectorSegment segment(const Generation& generation, SegmentRange range) const;

  [[nodiscard]] std::filesystem::path path_of_moments(const Generation& generation) const;
  [[nodiscard]] std::filesystem::path path_of(SegmentRange range) const;

 private:
  sql::Database& database_;
  const LibraryFolder& folder_;
};

}  // namespace shoebox
