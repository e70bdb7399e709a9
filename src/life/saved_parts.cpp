#include "life/saved_parts.h"

#include "catalog/search/derived_file.h"
#include "ingest/common/byte_coding.h"

namespace shoebox {
namespace {

// Raise a number when the fields change, or the way in which they are worked out.
constexpr std::string_view outline_file = "outline-1";
constexpr std::string_view traits_file = "traits-1";

void code_set(ByteWriter& writer, const RowSet& rows) {
  std::string bytes(rows.getSizeInBytes(), 0);
  rows.write(bytes.data());
  writer(bytes);
}

void code_set(ByteReader& reader, RowSet& rows) {
  std::string bytes;
  reader(bytes);
  rows = RowSet::readSafe(bytes.data(), bytes.size());
}

template <typename Key>
void code_sets(ByteWriter& writer, const std::map<Key, RowSet>& sets) {
  writer(sets.size());
  for (const auto& [key, rows] : sets) {
    writer(key);
    code_set(writer, rows);
  }
}

template <typename Key>
void code_sets(ByteReader& reader, std::map<Key, RowSet>& sets) {
  std::size_t left = 0;
  for (reader(left); left > 0; --left) {
    Key key{};
    reader(key);
    code_set(reader, sets[key]);
  }
}

void code_part(auto& coder, Traits& traits) {
  code_sets(coder, traits.by_kind);
  code_sets(coder, traits.by_camera);
  code_sets(coder, traits.by_rating);
  code_set(coder, traits.favourites);
}

void code_part(auto& coder, Outline& outline) {
  std::size_t home_count = outline.homes.size();
  coder(outline.rows, outline.bursts, outline.events, outline.visits, outline.trips, home_count);
  outline.homes.resize(home_count);
  for (Home& home : outline.homes) {
    coder(home.position.latitude, home.position.longitude, home.first_day, home.last_day);
  }
  code_set(coder, outline.at_home);
}

template <typename Make>
auto saved_or_made(const Catalog& catalog, const Snapshot& snapshot, std::string_view name,
                   const Make& make) {
  if (!is_large(snapshot)) {
    return make();
  }
  const DerivedFile file(catalog, snapshot, name);
  decltype(make()) part;
  if (const std::optional<std::string> bytes = file.read()) {
    ByteReader reader(*bytes);
    code_part(reader, part);
  } else {
    part = make();
    ByteWriter writer;
    code_part(writer, part);
    file.save(writer.bytes());
  }
  return part;
}

}  // namespace

Outline load_outline(const Catalog& catalog, const Snapshot& snapshot) {
  return saved_or_made(catalog, snapshot, outline_file, [&] { return outline_of(snapshot); });
}

Traits load_file_traits(const Catalog& catalog, const Snapshot& snapshot) {
  return saved_or_made(catalog, snapshot, traits_file,
                       [&] { return read_file_traits(catalog, snapshot); });
}

}  // namespace shoebox
