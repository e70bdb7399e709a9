#include "catalog/search/vector_segment.h"

#include <vector>

#include "catalog/search/rows.h"

namespace shoebox {
namespace {

enum Section : std::size_t { rows_section, scales_section, values_section, section_count };

}  // namespace

VectorSegment::VectorSegment(SealedFile file, std::size_t dimensions)
    : file_(std::move(file)),
      dimensions_(dimensions),
      rows_(file_.array<Row>(rows_section)),
      scales_(file_.array<float>(scales_section)),
      values_(file_.array<std::int8_t>(values_section)) {}

VectorSegment VectorSegment::build(sql::Database& database, SegmentRange range,
                                   std::size_t dimensions) {
  std::vector<Row> rows;
  std::vector<float> scales;
  std::vector<char> values;
  values.reserve(range.length() * dimensions);
  auto stored = database.query(
      "SELECT item, scale, vector FROM embeddings"
      " WHERE serial > ? AND serial <= ? AND model = ? ORDER BY +item",
      range.after, range.last, range.model);
  while (stored.next()) {
    const std::string_view vector = stored.bytes(2);
    rows.push_back(row_of_item(ItemId{stored.integer(0)}));
    scales.push_back(vector.size() == dimensions ? static_cast<float>(stored.real(1)) : 0);
    values.insert(values.end(), vector.begin(), vector.end());
    values.resize(rows.size() * dimensions);
  }
  return {SealedFile({section_of(rows), section_of(scales), section_of(values)}), dimensions};
}

std::optional<VectorSegment> VectorSegment::map(const std::filesystem::path& path,
                                                std::size_t dimensions, bool check_vectors) {
  auto file = SealedFile::map(path, section_count);
  if (!file || !file->is_intact(rows_section) || !file->is_intact(scales_section) ||
      (check_vectors && !file->is_intact(values_section))) {
    return std::nullopt;
  }
  VectorSegment segment(std::move(*file), dimensions);
  if (segment.values_.size() != segment.rows_.size() * dimensions) {
    return std::nullopt;
  }
  return segment;
}

}  // namespace shoebox
