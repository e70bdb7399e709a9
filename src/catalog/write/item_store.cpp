#include "catalog/write/item_store.h"

#include <algorithm>

#include "catalog/notes/noted_photos.h"
#include "catalog/sql/columns.h"

namespace shoebox {
namespace {

// These belong to the connection and not to the stored format, so they are free to change.
// They note the work that a change to a copy causes, and its history, for the summary.
// They cannot use OR IGNORE, which SQLite overrides when an upsert or a cascade sets them off.
constexpr const char* triggers = R"sql(
CREATE TEMP TRIGGER copy_added AFTER INSERT ON copies BEGIN
  INSERT INTO unchosen VALUES (new.item) ON CONFLICT DO NOTHING;
  INSERT INTO unguessed SELECT new.local_time / 86400 WHERE new.offset_source < 3
    ON CONFLICT DO NOTHING;
  INSERT INTO history VALUES (new.item, 'gained') ON CONFLICT DO NOTHING;
END;
CREATE TEMP TRIGGER copy_removed AFTER DELETE ON copies BEGIN
  INSERT INTO unchosen VALUES (old.item) ON CONFLICT DO NOTHING;
  INSERT INTO unguessed SELECT old.local_time / 86400 WHERE old.offset_source < 3
    ON CONFLICT DO NOTHING;
  INSERT INTO history VALUES (old.item, 'lost') ON CONFLICT DO NOTHING;
END;
-- Readers keep the traits of each generation, so a change to them must make a new one.
CREATE TEMP TRIGGER traits_added AFTER INSERT ON traits BEGIN
  INSERT INTO unchosen SELECT item FROM copies WHERE file = new.file ON CONFLICT DO NOTHING;
END;
CREATE TEMP TRIGGER traits_changed AFTER UPDATE ON traits BEGIN
  INSERT INTO unchosen SELECT item FROM copies WHERE file = new.file ON CONFLICT DO NOTHING;
END;
CREATE TEMP TRIGGER copy_changed AFTER UPDATE OF item ON copies BEGIN
  INSERT INTO unchosen VALUES (old.item), (new.item) ON CONFLICT DO NOTHING;
  INSERT INTO unguessed SELECT old.local_time / 86400 WHERE old.offset_source < 3
    ON CONFLICT DO NOTHING;
  INSERT INTO unguessed SELECT new.local_time / 86400 WHERE new.offset_source < 3
    ON CONFLICT DO NOTHING;
  INSERT INTO history SELECT old.item, 'lost' WHERE old.item != new.item ON CONFLICT DO NOTHING;
  INSERT INTO history SELECT new.item, 'gained' WHERE old.item != new.item ON CONFLICT DO NOTHING;
END;
CREATE TEMP TRIGGER file_changed AFTER UPDATE OF signature ON files BEGIN
  INSERT INTO history SELECT item, 'changed' FROM copies WHERE file = new.id
    ON CONFLICT DO NOTHING;
END;
)sql";

// Writes nothing when nothing differs, which is so for most files of a folder that has changed.
constexpr sql::Literal store_copy = R"sql(
  INSERT INTO copies (file, is_verified,
       item, local_time, precision, utc_offset, latitude, longitude, date_source, offset_source,
       position_source, kind, width, height, orientation, caption, people, uncorrected_time,
       uncorrected_precision)
  VALUES (?1, FALSE, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18)
  ON CONFLICT (file) DO UPDATE
  SET (item, local_time, precision, utc_offset, latitude, longitude, date_source, offset_source,
       position_source, kind, width, height, orientation, caption, people, uncorrected_time,
       uncorrected_precision)
    = (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18)
  WHERE (item, local_time, precision, utc_offset, latitude, longitude, date_source, offset_source,
         position_source, kind, width, height, orientation, caption, people, uncorrected_time,
         uncorrected_precision)
    IS NOT (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18))sql";

constexpr sql::Literal verified_item = "SELECT item FROM copies WHERE file = ? AND is_verified";

constexpr sql::Literal store_traits = R"sql(
  INSERT INTO traits VALUES (?1, ?2, ?3, ?4)
  ON CONFLICT (file) DO UPDATE SET (camera, rating, is_favourite) = (?2, ?3, ?4)
  WHERE (camera, rating, is_favourite) IS NOT (?2, ?3, ?4))sql";

constexpr const char* choose_copies_script = R"sql(
INSERT OR IGNORE INTO ungrouped
  SELECT instant FROM items WHERE id IN unchosen AND +instant IS NOT NULL;
INSERT OR IGNORE INTO pending
  SELECT id, 'picture' FROM items WHERE id IN unchosen AND orientation IS NOT
    (SELECT orientation FROM ranked_copies WHERE item = items.id ORDER BY rank, path LIMIT 1);
UPDATE items SET (file, orientation, local_time, precision, utc_offset, latitude, longitude) =
  (SELECT file, orientation, local_time, precision, utc_offset, latitude, longitude
   FROM ranked_copies WHERE item = items.id ORDER BY rank, path LIMIT 1)
  WHERE id IN unchosen;
UPDATE items SET event = NULL, estimated_latitude = NULL, estimated_longitude = NULL
  WHERE id IN unchosen AND instant IS NULL AND event IS NOT NULL;
INSERT OR IGNORE INTO ungrouped
  SELECT instant FROM items WHERE id IN unchosen AND +instant IS NOT NULL;
INSERT OR IGNORE INTO unpublished SELECT item FROM unchosen;
DELETE FROM unchosen WHERE TRUE;
)sql";

/// An item has a file exactly when it has a copy, and whole tables are quick to count.
std::int64_t count_duplicates(sql::Database& database) {
  return *database.number(
      "SELECT (SELECT count(*) FROM copies) - (SELECT count(*) FROM items)"
      " + (SELECT count(*) FROM items WHERE file IS NULL)");
}

std::string names_of(const std::vector<NamedFace>& faces) {
  std::vector<std::string> names(faces.size());
  std::ranges::transform(faces, names.begin(), &NamedFace::name);
  return sql::pack_list(names);
}

}  // namespace

ItemStore::ItemStore(sql::Database& database)
    : database_(database),
      last_old_item_(database.number("SELECT max(id) FROM items").value_or(0)),
      old_duplicates_(count_duplicates(database)) {
  database_.run("CREATE TEMP TABLE history (item, what, PRIMARY KEY (item, what)) WITHOUT ROWID");
  database_.run_script(triggers);
}

ItemId ItemStore::item_of(FileId file, const Moment& moment) {
  if (const auto verified = database_.number<ItemId>(verified_item, file)) {
    return *verified;
  }
  const ItemId item = identify(file, moment);
  database_.run(
      "UPDATE items SET hash = files.hash FROM files"
      " WHERE items.id = ? AND files.id = ? AND files.hash IS NOT NULL",
      item, file);
  return item;
}

void ItemStore::store_main_file(FileId file, const ItemFacts& facts,
                                const std::optional<Moment>& uncorrected) {
  const Moment& moment = facts.moment;
  const Moment original = uncorrected.value_or(moment);
  const auto verified = database_.number<ItemId>(verified_item, file);
  const ItemId item = verified ? *verified : item_of(file, original);
  const bool was_moved = original.local != moment.local || original.precision != moment.precision;
  const Details& details = facts.details;
  const std::string people = names_of(details.faces);
  database_.run(store_copy, file, item, moment.local, sql::name_of(moment.precision),
                moment.utc_offset, sql::latitude_of(moment.position),
                sql::longitude_of(moment.position), facts.date_source, facts.offset_source,
                facts.position_source, details.kind, details.width, details.height,
                details.sidecar_orientation, details.caption, sql::Blob{people},
                was_moved ? std::optional(original.local) : std::nullopt,
                was_moved ? std::optional(sql::name_of(original.precision)) : std::nullopt);
  database_.run(store_traits, file, details.camera, details.rating, details.is_favourite);
  if (verified) {
    return;
  }
  database_.run("UPDATE files SET main_file = NULL WHERE id = ? AND main_file IS NOT NULL", file);
  if (database_.number("SELECT 1 FROM files WHERE id = ? AND hash IS NOT NULL", file)) {
    database_.run("UPDATE copies SET is_verified = TRUE WHERE file = ?", file);
  }
}

void ItemStore::store_companion(FileId file, FileId main_file) {
  database_.run("DELETE FROM copies WHERE file = ?", file);
  database_.run("UPDATE files SET main_file = ?2 WHERE id = ?1 AND main_file IS NOT ?2", file,
                main_file);
}

ItemId ItemStore::identify(FileId file, const Moment& moment) {
  if (const auto same = item_with_content_of(file)) {
    return *same;
  }
  auto item = item_edited_into(file, moment);
  if (item) {
    database_.run(
        "UPDATE items SET (fingerprint, hash) = (SELECT fingerprint, hash FROM files WHERE id = ?)"
        " WHERE id = ?",
        file, *item);
  } else {
    database_.run(
        "INSERT INTO items (fingerprint, hash) SELECT fingerprint, hash FROM files WHERE id = ?",
        file);
    item = ItemId{database_.last_inserted_id()};
  }
  database_.run("INSERT OR IGNORE INTO pending VALUES (?, 'picture')", *item);
  return *item;
}

std::optional<ItemId> ItemStore::item_with_content_of(FileId file) {
  return database_.number<ItemId>(R"sql(
    SELECT items.id FROM files JOIN items USING (fingerprint)
    WHERE files.id = ?1 AND coalesce(items.hash = files.hash, TRUE)
    ORDER BY items.hash = files.hash DESC NULLS LAST,
             items.id IS (SELECT item FROM copies WHERE file = ?1) DESC, items.id
    LIMIT 1)sql",
                                  file);
}

std::optional<ItemId> ItemStore::item_edited_into(FileId file, const Moment& moment) {
  // A weak time is the file's own, which the edit has changed.
  return database_.number<ItemId>(R"sql(
    SELECT item FROM copies JOIN items ON items.id = item
    WHERE copies.file = ?1
      AND (coalesce(uncorrected_time, copies.local_time) = ?2
           OR (coalesce(uncorrected_precision, copies.precision) = 'weak' AND ?3 = 'weak'))
      AND NOT EXISTS (SELECT 1 FROM files WHERE files.fingerprint = items.fingerprint
                      AND coalesce(files.hash = items.hash, TRUE)))sql",
                                  file, moment.local, sql::name_of(moment.precision));
}

void ItemStore::choose_copies() {
  database_.run_script(choose_copies_script);
}

void ItemStore::remove_orphans() {
  removed_ += *database_.number("SELECT count(*) FROM items WHERE file IS NULL AND +id <= ?",
                                last_old_item_);
  database_.run("INSERT OR IGNORE INTO discarded SELECT id FROM items WHERE file IS NULL");
  database_.run("DELETE FROM items WHERE file IS NULL");
}

bool ItemStore::attach_notes() {
  return attach_waiting_notes(database_);
}

bool ItemStore::is_empty() {
  return !database_.number("SELECT 1 FROM moments LIMIT 1");
}

ItemChanges ItemStore::changes() {
  auto counts = database_.query(R"sql(
    WITH touched AS (
      SELECT item > ? AS is_new, max(what = 'gained') AND max(what = 'lost') AS has_moved,
             max(what = 'changed') AS has_changed
      FROM history CROSS JOIN moments ON moments.id = item GROUP BY item)
    SELECT (SELECT count(*) FROM items) - (SELECT count(*) FROM items WHERE file IS NULL),
           sum(is_new), sum(NOT is_new AND NOT has_moved AND has_changed),
           sum(NOT is_new AND has_moved)
    FROM touched)sql",
                                last_old_item_);
  counts.next();
  return {.total = counts.integer(0),
          .added = counts.integer(1),
          .changed = counts.integer(2),
          .moved = counts.integer(3),
          .removed = removed_,
          .duplicates = std::max<std::int64_t>(0, count_duplicates(database_) - old_duplicates_)};
}

}  // namespace shoebox
