#include "catalog/write/writing_store.h"

#include <set>

#include <fmt/ranges.h>

#include "catalog/sql/columns.h"

namespace shoebox {

void WritingStore::store_labels(FileId file, const Details& details, const KeysOf& keys_of) {
  const std::string packed = sql::pack_list(details.keywords);
  const sql::Blob keywords{packed};
  const bool has_labels = !details.caption.empty() || !packed.empty();
  if (has_labels &&
      database_.number("SELECT 1 FROM labels WHERE (file, caption, keywords) = (?, ?, ?)", file,
                       details.caption, keywords)) {
    return;
  }
  database_.run("DELETE FROM labels WHERE file = ?", file);
  if (has_labels) {
    database_.run("INSERT INTO labels VALUES (?, ?, ?)", file, details.caption, keywords);
    database_.run(
        "INSERT INTO label_index (rowid, keys) VALUES (?, ?)", file,
        keys_of(fmt::format("{}\n{}", details.caption, fmt::join(details.keywords, "\n"))));
  }
}

void WritingStore::store_folder_name(FolderId folder, const KeysOf& keys_of) {
  std::string keys;
  for (auto path = database_.query("SELECT path FROM folders WHERE id = ?", folder); path.next();) {
    keys = keys_of(path.bytes(0));
  }
  if (!database_.number("SELECT 1 FROM folder_index WHERE rowid = ? AND keys = ?", folder, keys)) {
    database_.run("REPLACE INTO folder_index (rowid, keys) VALUES (?, ?)", folder, keys);
  }
}

std::vector<ItemId> WritingStore::unjudged(int gate) {
  auto rows = database_.query(R"sql(
    SELECT id FROM items LEFT JOIN picture_texts AS judged ON judged.item = id
    WHERE id IN (SELECT item FROM unjudged
                 UNION ALL SELECT item FROM picture_texts WHERE gate < ?1
                 UNION ALL SELECT item FROM picture_texts WHERE gate > ?1)
      AND (judged.gate, judged.hash, judged.orientation) IS NOT (?1, items.hash, items.orientation)
      AND file IS NOT NULL AND problem IS NULL
      AND NOT EXISTS (SELECT 1 FROM pending WHERE item = id AND pass = 'picture')
      AND EXISTS (SELECT 1 FROM embeddings JOIN generation USING (model) WHERE item = id))sql",
                              gate);
  std::vector<ItemId> items;
  while (rows.next()) {
    items.push_back(ItemId{rows.integer(0)});
  }
  return items;
}

PictureLook WritingStore::look_of(ItemId item) {
  auto row = database_.query(
      "SELECT kind, scale, vector FROM items JOIN copies USING (file)"
      " JOIN embeddings ON embeddings.item = items.id WHERE items.id = ?",
      item);
  PictureLook look;
  if (row.next()) {
    look.kind = static_cast<MediaKind>(row.integer(0));
    const auto scale = static_cast<float>(row.real(1));
    for (const char value : row.bytes(2)) {
      look.embedding.push_back(scale * static_cast<std::int8_t>(value));
    }
  }
  return look;
}

void WritingStore::judge(std::span<const ItemId> items, int gate,
                         const std::function<bool(const PictureLook&)>& is_likely) {
  sql::Transaction transaction(database_, sql::Access::write);
  for (const ItemId item : items) {
    database_.run(
        "DELETE FROM picture_texts WHERE item = ?1"
        " AND NOT EXISTS (SELECT 1 FROM current_texts WHERE item = ?1)",
        item);
    database_.run(
        "INSERT INTO picture_texts (item, hash, orientation, gate, is_likely)"
        " SELECT id, hash, orientation, ?2, ?3 FROM items WHERE id = ?1"
        " ON CONFLICT (item) DO UPDATE SET gate = ?2, is_likely = ?3 OR model IS NOT NULL",
        item, gate, is_likely(look_of(item)));
  }
  transaction.commit();
}

bool WritingStore::has_likely_pictures() {
  return database_.number("SELECT 1 FROM picture_texts WHERE is_likely LIMIT 1").has_value();
}

std::vector<TextJob> WritingStore::unread(std::string_view model, const PathFilter& is_wanted) {
  auto rows = database_.query(R"sql(
    SELECT texts.item, path, width, height
    FROM current_texts AS texts CROSS JOIN ranked_copies ON ranked_copies.item = texts.item
    WHERE is_likely AND model IS NOT ?
    ORDER BY precision = 'weak', local_time DESC, texts.item)sql",
                              model);
  std::vector<TextJob> jobs;
  std::set<ItemId> listed;
  while (rows.next()) {
    const ItemId item{rows.integer(0)};
    if (is_wanted(rows.bytes(1)) && listed.insert(item).second) {
      jobs.push_back({item, static_cast<int>(rows.integer(2)), static_cast<int>(rows.integer(3))});
    }
  }
  return jobs;
}

void WritingStore::store(std::span<const PictureText> texts, std::string_view model) {
  sql::Transaction transaction(database_, sql::Access::write);
  for (const PictureText& read : texts) {
    database_.run("UPDATE picture_texts SET model = ?, text = ? WHERE item = ?", model, read.text,
                  read.item);
    database_.run("DELETE FROM text_index WHERE rowid = ?", read.item);
    database_.run("INSERT INTO text_index (rowid, keys) VALUES (?, ?)", read.item, read.keys);
  }
  transaction.commit();
}

}  // namespace shoebox
