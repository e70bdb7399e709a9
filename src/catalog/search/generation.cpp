#include "catalog/search/generation.h"

#include <fmt/format.h>

#include "world/world.h"

namespace shoebox {
namespace {

/// The newest vectors, up to this many, are checked on opening: a few milliseconds' work.
constexpr std::int64_t checked_vectors = 50'000;

template <typename File>
File saved_if_possible(File file, const LibraryFolder& folder, const std::filesystem::path& path) {
  try {
    folder.create_search_folder();
    file.save(path);
  } catch (const Error&) {
    // A read-only library is searched from memory.
    return file;
  }
  return file;
}

}  // namespace

Generation Generation::read(sql::Database& database) {
  auto current = database.query(
      "SELECT number, moments, model, name, dimensions"
      " FROM generation LEFT JOIN models ON models.id = generation.model");
  current.next();
  Generation generation{.number = current.integer(0),
                        .moments = current.integer(1),
                        .model = current.integer(2),
                        .model_name = std::string(current.bytes(3)),
                        .dimensions = static_cast<std::size_t>(current.integer(4))};
  auto segments = database.query("SELECT after_serial, last_serial FROM segments ORDER BY 1");
  while (segments.next()) {
    generation.segments.push_back(
        {.model = generation.model, .after = segments.integer(0), .last = segments.integer(1)});
  }
  return generation;
}

MomentTable SearchFiles::moments(const Generation& generation) const {
  const auto path = path_of_moments(generation);
  if (auto mapped = MomentTable::map(path)) {
    return std::move(*mapped);
  }
  return saved_if_possible(MomentTable::build(database_), folder_, path);
}

VectorSegment SearchFiles::segment(const Generation& generation, SegmentRange range) const {
  const auto path = path_of(range);
  const bool is_recent = generation.segments.back().last - range.after <= checked_vectors;
  if (auto mapped = VectorSegment::map(path, generation.dimensions, is_recent)) {
    return std::move(*mapped);
  }
  return saved_if_possible(VectorSegment::build(database_, range, generation.dimensions), folder_,
                           path);
}

std::filesystem::path SearchFiles::path_of_moments(const Generation& generation) const {
  return folder_.search() /
         fmt::format("moments-{}-{:016x}", generation.moments, World::get().version());
}

std::filesystem::path SearchFiles::path_of(SegmentRange range) const {
  return folder_.search() / fmt::format("vectors-{}-{}-{}", range.model, range.after, range.last);
}

}  // namespace shoebox
