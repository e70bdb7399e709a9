#include "catalog/write/picture_store.h"

#include <utility>

#include "catalog/search/quantised.h"
#include "catalog/sql/format.h"

namespace shoebox {
namespace {

template <typename Bytes>
sql::Blob blob_of(const Bytes& bytes) {
  return {{reinterpret_cast<const char*>(bytes.data()), bytes.size()}};
}

/// From rows of an id and a path, in which equal ids are adjacent.
template <typename Identifier>
std::vector<Identifier> ids_with_wanted_paths(sql::Rows rows, const PathFilter& is_wanted) {
  std::vector<Identifier> ids;
  while (rows.next()) {
    const auto id = static_cast<Identifier>(rows.integer(0));
    if ((ids.empty() || ids.back() != id) && is_wanted(rows.bytes(1))) {
      ids.push_back(id);
    }
  }
  return ids;
}

}  // namespace

PictureStore::PictureStore(sql::Database& database, std::filesystem::path thumbnails)
    : database_(database), thumbnails_file_(std::move(thumbnails)) {
  replacing_damaged_thumbnails([this] { open_thumbnails(); });
}

void PictureStore::open_thumbnails() {
  thumbnails_ = std::make_unique<sql::Database>(thumbnails_file_, sql::Access::write);
  if (sql::stored_version(*thumbnails_, sql::thumbnails_format) == 0) {
    database_.run(
        "INSERT OR IGNORE INTO pending SELECT id, 'picture' FROM items WHERE problem IS NULL");
  }
  sql::upgrade(*thumbnails_, sql::thumbnails_format);
}

void PictureStore::replacing_damaged_thumbnails(const std::function<void()>& work) {
  try {
    work();
  } catch (const sql::Damaged& damage) {
    if (damage.file() != thumbnails_file_) {
      throw;
    }
    has_found_damage_ = true;
    thumbnails_.reset();
    sql::delete_database(thumbnails_file_);
    open_thumbnails();
    work();
  }
}

bool PictureStore::take_news_of_damage() {
  return std::exchange(has_found_damage_, false);
}

bool PictureStore::use_model(const std::string& name, int dimensions) {
  sql::Transaction transaction(database_, sql::Access::write);
  database_.run("INSERT OR IGNORE INTO models (name, dimensions) VALUES (?, ?)", name, dimensions);
  const auto model = database_.number("SELECT id FROM models WHERE name = ?", name);
  const auto previous = database_.number("SELECT model FROM generation");
  if (model == previous) {
    return false;
  }
  database_.run(
      "INSERT OR IGNORE INTO pending SELECT id, 'picture' FROM items WHERE problem IS NULL"
      " AND NOT EXISTS (SELECT 1 FROM embeddings WHERE item = items.id AND model = ?)",
      model);
  database_.run("UPDATE generation SET number = number + 1, model = ?", model);
  database_.run("DELETE FROM segments");
  transaction.commit();
  return previous.has_value();
}

std::vector<ItemId> PictureStore::pending(const PathFilter& is_wanted) {
  // File times come last: copying makes them look new.
  return ids_with_wanted_paths<ItemId>(database_.query(R"sql(
    SELECT items.id, path
    FROM pending CROSS JOIN items ON items.id = pending.item
    CROSS JOIN ranked_copies ON ranked_copies.item = items.id
    WHERE pass = 'picture'
    ORDER BY items.precision = 'weak', items.local_time DESC, items.id)sql"),
                                       is_wanted);
}

PictureJob PictureStore::job_for(ItemId item) {
  PictureJob job{
      .item = item,
      .orientation = database_.number<int>("SELECT orientation FROM items WHERE id = ?", item)};
  auto copies = database_.query(
      "SELECT file, path FROM ranked_copies WHERE item = ? ORDER BY rank, path", item);
  while (copies.next()) {
    job.copies.push_back({.id = static_cast<FileId>(copies.integer(0)), .path = copies.bytes(1)});
  }
  return job;
}

void PictureStore::store(std::span<const PictureResult> pictures) {
  replacing_damaged_thumbnails([&] { store_together(pictures); });
}

void PictureStore::store_together(std::span<const PictureResult> pictures) {
  sql::Transaction facts(database_, sql::Access::write);
  sql::Transaction images(*thumbnails_, sql::Access::write);
  for (const PictureResult& picture : pictures) {
    if (!verify(picture.file)) {
      continue;
    }
    if (picture.problem) {
      thumbnails_->run("DELETE FROM thumbnails WHERE item = ?", picture.item);
    } else {
      thumbnails_->run("REPLACE INTO thumbnails VALUES (?, ?)", picture.item,
                       sql::Blob{picture.thumbnail});
    }
    store_embedding(picture);
    database_.run("UPDATE items SET problem = ? WHERE id = ?", picture.problem, picture.item);
    database_.run("DELETE FROM pending WHERE item = ? AND pass = 'picture'", picture.item);
  }
  // In this order, a crash between the two leaves the items pending.
  images.commit();
  facts.commit();
}

void PictureStore::store_embedding(const PictureResult& picture) {
  const auto quantised = quantise_for_storage(picture.embedding);
  database_.run(
      "REPLACE INTO embeddings (item, model, scale, vector) SELECT ?, model, ?, ? FROM generation",
      picture.item, quantised.scale, blob_of(quantised.values));
}

std::vector<FileId> PictureStore::unverified(const PathFilter& is_wanted) {
  return ids_with_wanted_paths<FileId>(
      database_.query("SELECT file, path FROM ranked_copies WHERE NOT is_verified AND NOT EXISTS"
                      " (SELECT 1 FROM pending WHERE item = ranked_copies.item)"),
      is_wanted);
}

std::filesystem::path PictureStore::path_of(FileId file) {
  auto found = database_.query("SELECT path FROM ranked_copies WHERE file = ?", file);
  found.next();
  return found.bytes(0);
}

void PictureStore::store(std::span<const HashedFile> files) {
  sql::Transaction transaction(database_, sql::Access::write);
  for (const HashedFile& file : files) {
    verify(file);
  }
  transaction.commit();
}

/// Records a file's hash. True when that is its item's, as the first one to be known is.
bool PictureStore::verify(const HashedFile& file) {
  const sql::Blob hash = blob_of(file.hash.bytes);
  const auto item = database_.number("SELECT item FROM copies WHERE file = ?", file.id);
  database_.run("UPDATE files SET hash = ? WHERE id = ?", hash, file.id);
  database_.run("UPDATE items SET hash = ? WHERE id = ? AND hash IS NULL", hash, item);
  const bool matches =
      database_.number("SELECT 1 FROM items WHERE id = ? AND hash = ?", item, hash).has_value();
  database_.run("UPDATE copies SET is_verified = ? WHERE file = ?", matches, file.id);
  if (!matches) {
    database_.run(
        "INSERT OR IGNORE INTO unassembled (folder) SELECT folder FROM files WHERE id = ?",
        file.id);
  }
  return matches;
}

void PictureStore::delete_thumbnails_of_removed_items() {
  replacing_damaged_thumbnails([this] {
    sql::Transaction images(*thumbnails_, sql::Access::write);
    for (auto items = database_.query("SELECT item FROM discarded"); items.next();) {
      thumbnails_->run("DELETE FROM thumbnails WHERE item = ?", items.integer(0));
    }
    images.commit();
  });
  database_.run("DELETE FROM discarded WHERE TRUE");
}

}  // namespace shoebox
