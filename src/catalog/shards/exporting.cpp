#include "catalog/shards/exporting.h"

#include <algorithm>
#include <map>

#include "catalog/catalog.h"
#include "catalog/library_folder.h"
#include "catalog/sql/database.h"

namespace shoebox {
namespace {

/// From two columns: scale, vector.
ShardVector shard_vector_at(const sql::Rows& row, int first) {
  return {.scale = row.real(first), .bytes = std::string(row.bytes(first + 1))};
}

std::optional<std::string> optional_text_at(const sql::Rows& row, int column) {
  return row.is_null(column) ? std::nullopt : std::optional<std::string>(row.bytes(column));
}

std::optional<std::vector<ShardFace>> exported_faces(sql::Database& database, ItemId item) {
  if (!database.number("SELECT 1 FROM face_scans WHERE item = ?", item)) {
    return std::nullopt;
  }
  std::vector<ShardFace> faces;
  auto rows = database.query(
      "SELECT box_left, box_top, box_width, box_height, quality, scale, vector FROM faces"
      " WHERE item = ? ORDER BY id",
      item);
  while (rows.next()) {
    faces.push_back({.box = {rows.real(0), rows.real(1), rows.real(2), rows.real(3)},
                     .quality = rows.real(4),
                     .vector = shard_vector_at(rows, 5)});
  }
  return faces;
}

ShardLook exported_look(sql::Database& database, ItemId item) {
  auto row = database.query(R"sql(
    SELECT items.orientation, problem, scale, vector, serial,
           (SELECT text FROM current_texts WHERE item = items.id AND model IS NOT NULL)
    FROM items LEFT JOIN embeddings ON embeddings.item = items.id WHERE items.id = ?)sql",
                            item);
  row.next();
  ShardLook look{.orientation = row.optional<int>(0),
                 .problem = optional_text_at(row, 1),
                 .vector = shard_vector_at(row, 2),
                 .faces = exported_faces(database, item),
                 .text = optional_text_at(row, 5)};
  auto frames = database.query(
      "SELECT time, scale, vector FROM frames WHERE embedding = ? ORDER BY time", row.integer(4));
  while (frames.next()) {
    look.frames.push_back(
        {std::chrono::milliseconds(frames.integer(0)), shard_vector_at(frames, 1)});
  }
  return look;
}

}  // namespace

Shard export_shard(const std::filesystem::path& library) {
  const Catalog catalog(library);
  sql::Database database(LibraryFolder::find(library).catalog(), sql::Access::read);
  Shard shard;
  std::map<ItemId, std::uint32_t> looks;
  auto rows = database.query(R"sql(
    SELECT path || name, signature, fingerprint, facts, problem, hash, item
    FROM files JOIN folders ON folders.id = folder LEFT JOIN copies ON copies.file = files.id
    WHERE item IS NULL OR (is_verified AND item NOT IN (SELECT item FROM pending))
    ORDER BY path, name)sql");
  while (rows.next()) {
    ShardFile file{.path = std::string(rows.bytes(0)),
                   .signature = static_cast<std::uint64_t>(rows.integer(1)),
                   .fingerprint = static_cast<std::uint64_t>(rows.integer(2)),
                   .facts = std::string(rows.bytes(3)),
                   .problem = optional_text_at(rows, 4)};
    std::ranges::copy(rows.bytes(5).substr(0, file.hash.bytes.size()), file.hash.bytes.begin());
    if (const auto item = rows.optional<ItemId>(6)) {
      const auto [known, is_new] = looks.emplace(*item, shard.looks.size());
      if (is_new) {
        shard.looks.push_back(exported_look(database, *item));
        shard.thumbnails.push_back(catalog.thumbnail(*item).value_or(""));
      }
      file.look = known->second;
    }
    shard.listing.files.push_back(std::move(file));
  }
  return shard;
}

}  // namespace shoebox
