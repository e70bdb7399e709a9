#include "catalog/search/publishing.h"

#include <algorithm>
#include <set>

#include "catalog/search/derived_file.h"
#include "catalog/search/generation.h"

namespace shoebox {
namespace {

namespace fs = std::filesystem;

/// Each new segment absorbs those before it that are not much longer. So there are few segments,
/// and a vector is rewritten only a logarithmic number of times.
void extend_segments(Generation& generation, std::int64_t last_serial) {
  auto& segments = generation.segments;
  for (auto after = segments.empty() ? 0 : segments.back().last; after < last_serial;
       after = segments.back().last) {
    SegmentRange added{.model = generation.model,
                       .after = after,
                       .last = std::min(last_serial, after + longest_segment)};
    while (!segments.empty() && segments.back().length() <= 2 * added.length() &&
           segments.back().length() + added.length() <= longest_segment) {
      added.after = segments.back().after;
      segments.pop_back();
    }
    segments.push_back(added);
  }
}

void record(sql::Database& database, const Generation& generation) {
  database.run("UPDATE generation SET number = ?, moments = ?", generation.number,
               generation.moments);
  database.run("DELETE FROM segments");
  for (const SegmentRange range : generation.segments) {
    database.run("INSERT INTO segments VALUES (?, ?)", range.after, range.last);
  }
  database.run("DELETE FROM unpublished");
}

std::set<fs::path> paths_of(const Generation& generation, const SearchFiles& files) {
  std::set<fs::path> paths{files.path_of_moments(generation)};
  for (const SegmentRange range : generation.segments) {
    paths.insert(files.path_of(range));
  }
  return paths;
}

/// A file that cannot be deleted only takes room, and the next run tries again.
void delete_all_but(const std::set<fs::path>& kept, const Generation& current,
                    const LibraryFolder& folder) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder.search(), ignored)) {
    if (!kept.contains(entry.path()) &&
        !DerivedFile::is_of_generation(entry.path(), current.number)) {
      fs::remove(entry.path(), ignored);
    }
  }
}

}  // namespace

void publish_generation(sql::Database& database, const LibraryFolder& folder) {
  sql::Transaction transaction(database, sql::Access::write);
  const SearchFiles files(database, folder);
  const Generation previous = Generation::read(database);
  Generation next = previous;
  ++next.number;
  extend_segments(next, database.number("SELECT max(serial) FROM embeddings").value_or(0));
  const bool moments_changed = database.number("SELECT 1 FROM unpublished").has_value();
  if (!moments_changed && next.segments == previous.segments) {
    return;
  }

  folder.create_search_folder();
  if (moments_changed) {
    next.moments = next.number;
    const auto old = MomentTable::map(files.path_of_moments(previous));
    (old ? old->updated(database) : MomentTable::build(database)).save(files.path_of_moments(next));
  }
  for (const SegmentRange range : next.segments) {
    if (!std::ranges::binary_search(previous.segments, range)) {
      VectorSegment::build(database, range, next.dimensions).save(files.path_of(range));
    }
  }
  record(database, next);
  transaction.commit();

  // A reader may be about to open the previous generation.
  auto kept = paths_of(next, files);
  kept.merge(paths_of(previous, files));
  delete_all_but(kept, next, folder);
}

void tidy_search_files(sql::Database& database, const LibraryFolder& folder) {
  const SearchFiles files(database, folder);
  const Generation generation = Generation::read(database);
  std::ignore = files.moments(generation);
  for (const SegmentRange range : generation.segments) {
    std::ignore = files.segment(generation, range);
  }
  delete_all_but(paths_of(generation, files), generation, folder);
}

}  // namespace shoebox
