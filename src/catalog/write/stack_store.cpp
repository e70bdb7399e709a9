#include "catalog/write/stack_store.h"

#include "ingest/stored_facts.h"

namespace shoebox {
namespace {

/// From the columns serial, item, size, facts.
std::vector<Sketch> read_sketches(sql::Rows rows) {
  std::vector<Sketch> sketches;
  while (rows.next()) {
    Sketch& sketch =
        sketches.emplace_back(Sketch{.serial = rows.integer(0),
                                     .item = ItemId{rows.integer(1)},
                                     .bytes = static_cast<std::uint64_t>(rows.integer(2))});
    if (rows.is_null(3)) {
      continue;
    }
    const FileFacts facts = deserialise_facts(rows.bytes(3));
    sketch.width = facts.details.width;
    sketch.height = facts.details.height;
    sketch.format = facts.details.format;
    for (const DateClaim& date : facts.dates) {
      const bool is_cameras =
          date.source == DateSource::exif_original || date.source == DateSource::xmp_original;
      if (is_cameras && !sketch.capture_time) {
        sketch.capture_time = date.clock;
      }
    }
  }
  return sketches;
}

}  // namespace

std::int64_t StackStore::count_unsketched() {
  return *database_.number(
      "SELECT count(*) FROM embeddings NOT INDEXED"
      " WHERE serial > (SELECT coalesce(max(embedding), 0) FROM sketches)");
}

std::vector<Sketch> StackStore::unsketched(int most) {
  return read_sketches(database_.query(R"sql(
    SELECT serial, item, size, facts
    FROM embeddings CROSS JOIN items ON items.id = item LEFT JOIN files ON files.id = file
    WHERE serial > (SELECT coalesce(max(embedding), 0) FROM sketches)
    ORDER BY serial LIMIT ?)sql",
                                       most));
}

void StackStore::visit_bits(const std::function<void(std::int64_t, std::uint64_t)>& visit) {
  auto rows = database_.query("SELECT embedding, bits FROM sketches WHERE bits IS NOT NULL");
  while (rows.next()) {
    visit(rows.integer(0), rows.integer(1));
  }
}

std::optional<Sketch> StackStore::details_of(std::int64_t serial) {
  const std::vector<Sketch> found = read_sketches(database_.query(R"sql(
    SELECT serial, item, size, facts
    FROM embeddings CROSS JOIN items ON items.id = item CROSS JOIN files ON files.id = file
    WHERE serial = ?)sql",
                                                                  serial));
  return found.empty() ? std::nullopt : std::optional(found.front());
}

void StackStore::store(std::span<const Sketch> sketches, std::span<const Recompression> found) {
  sql::Transaction transaction(database_, sql::Access::write);
  for (const Sketch& sketch : sketches) {
    database_.run("INSERT INTO sketches VALUES (?, ?)", sketch.serial, sketch.bits);
  }
  for (const auto& [copy, original, difference] : found) {
    database_.run("INSERT INTO recompressions VALUES (?, ?, ?)", copy, original, difference);
  }
  transaction.commit();
}

}  // namespace shoebox
