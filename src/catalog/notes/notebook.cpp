#include "catalog/notes/notebook.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <tuple>

#include "catalog/library_folder.h"
#include "catalog/notes/noted_photos.h"
#include "catalog/sql/format.h"

namespace shoebox {
namespace {

ItemId stored_item(const NoteKey& key) {
  return key.item.value_or(ItemId{0});
}

std::optional<Note> find_note(sql::Database& database, const NoteKey& key) {
  auto found = database.query(
      "SELECT value, attachment FROM notes"
      " WHERE topic = ? AND subject = ? AND item = ? AND detail = ?",
      key.topic, key.subject, stored_item(key), key.detail);
  if (!found.next()) {
    return std::nullopt;
  }
  return Note{key, std::string(found.bytes(0)), std::string(found.bytes(1))};
}

/// Makes `key` hold `wanted`, keeping what it held for undoing. False when it holds that already.
bool replace_note(sql::Database& database, std::int64_t edit, const NoteKey& key,
                  const std::optional<Note>& wanted) {
  if (find_note(database, key) == wanted) {
    return false;
  }
  database.run(
      "INSERT OR IGNORE INTO replaced_notes SELECT ?1, ?2, ?3, ?4, ?5, value, attachment, "
      "notes.rowid"
      " FROM (SELECT 1) LEFT JOIN notes ON topic = ?2 AND subject = ?3 AND item = ?4 AND detail = "
      "?5",
      edit, key.topic, key.subject, stored_item(key), key.detail);
  database.run("DELETE FROM notes WHERE topic = ? AND subject = ? AND item = ? AND detail = ?",
               key.topic, key.subject, stored_item(key), key.detail);
  if (wanted) {
    database.run("INSERT INTO notes VALUES (?, ?, ?, ?, ?, ?)", key.topic, key.subject,
                 stored_item(key), key.detail, wanted->value, sql::Blob{wanted->attachment});
  }
  return true;
}

std::int64_t begin_edit(sql::Database& database, const std::string& summary) {
  database.run("INSERT INTO edits (time, summary) VALUES (unixepoch(), ?)", summary);
  return database.last_inserted_id();
}

constexpr sql::Literal latest_edits =
    "SELECT time, summary, (SELECT count(*) FROM replaced_notes WHERE edit = edits.id)"
    " FROM edits ORDER BY id DESC";

PastEdit edit_in(const sql::Rows& edits) {
  return {.time = std::chrono::sys_seconds(std::chrono::seconds(edits.integer(0))),
          .summary = std::string(edits.bytes(1)),
          .notes = edits.integer(2)};
}

std::vector<Note> with_own_items(sql::Database& database, std::vector<PortableNote> portable) {
  std::set<PhotoIdentity> photos;
  for (const auto& [note, photo] : portable) {
    if (photo) {
      photos.insert(*photo);
    }
  }
  const auto items = items_for(database, photos);
  std::vector<Note> notes;
  notes.reserve(portable.size());
  for (auto& [note, photo] : portable) {
    note.key.item = photo ? std::optional(items.at(*photo)) : std::nullopt;
    notes.push_back(std::move(note));
  }
  return notes;
}

std::vector<Note> last_of_each_key(std::vector<Note> notes) {
  std::set<std::tuple<std::string, std::string, ItemId, std::string>> seen;
  std::vector<Note> kept;
  for (Note& note : std::views::reverse(notes)) {
    const NoteKey& key = note.key;
    if (seen.emplace(key.topic, key.subject, stored_item(key), key.detail).second) {
      kept.push_back(std::move(note));
    }
  }
  std::ranges::reverse(kept);
  return kept;
}

}  // namespace

std::vector<Note> read_notes(const Catalog& catalog, std::string_view topic) {
  std::vector<Note> notes;
  catalog.read([&](sql::Database& database) {
    auto rows = database.query(
        "SELECT subject, nullif(item, 0), detail, value, attachment FROM notes"
        " WHERE topic = ? ORDER BY rowid",
        topic);
    while (rows.next()) {
      notes.push_back({.key = {.topic = std::string(topic),
                               .subject = std::string(rows.bytes(0)),
                               .item = rows.optional<ItemId>(1),
                               .detail = std::string(rows.bytes(2))},
                       .value = std::string(rows.bytes(3)),
                       .attachment = std::string(rows.bytes(4))});
    }
  });
  return notes;
}

std::vector<PortableNote> read_portable_notes(const Catalog& catalog) {
  std::vector<PortableNote> notes;
  catalog.read([&](sql::Database& database) {
    // It reads no other table, so that it can rescue notes from a damaged library.
    auto rows = database.query(
        "SELECT topic, subject, detail, value, attachment, noted_photos.*"
        " FROM notes LEFT JOIN noted_photos USING (item)"
        " WHERE notes.item = 0 OR noted_photos.item IS NOT NULL ORDER BY notes.rowid");
    while (rows.next()) {
      const NoteKey key{.topic = std::string(rows.bytes(0)),
                        .subject = std::string(rows.bytes(1)),
                        .detail = std::string(rows.bytes(2))};
      notes.push_back(
          {.note = {key, std::string(rows.bytes(3)), std::string(rows.bytes(4))},
           .photo = rows.is_null(6) ? std::nullopt : std::optional(read_identity(rows, 6))});
    }
  });
  return notes;
}

std::int64_t read_latest_edit(const Catalog& catalog) {
  std::int64_t edit = 0;
  catalog.read([&](sql::Database& database) {
    edit = database.number("SELECT max(id) FROM edits").value_or(0);
  });
  return edit;
}

std::vector<PastEdit> read_history(const Catalog& catalog) {
  std::vector<PastEdit> history;
  catalog.read([&](sql::Database& database) {
    for (auto edits = database.query(latest_edits); edits.next();) {
      history.push_back(edit_in(edits));
    }
  });
  return history;
}

Notebook::Notebook(const std::filesystem::path& folder) {
  const LibraryFolder library = LibraryFolder::find(folder);
  library.require_writable();
  database_ = std::make_unique<sql::Database>(library.catalog(), sql::Access::write);
  sql::upgrade(*database_, sql::catalog_format);
}

Notebook::~Notebook() = default;

bool Notebook::apply(const Edit& edit) {
  sql::Transaction transaction(*database_, sql::Access::write);
  const std::int64_t number = begin_edit(*database_, edit.summary);
  bool has_changed = false;
  for (const NoteKey& key : edit.erased) {
    has_changed |= replace_note(*database_, number, key, std::nullopt);
  }
  for (const Note& note : edit.put) {
    has_changed |= replace_note(*database_, number, note.key, note);
  }
  if (has_changed) {
    transaction.commit();
  }
  return has_changed;
}

ImportSummary Notebook::take_in(std::vector<PortableNote> notes, const std::string& summary) {
  sql::Transaction transaction(*database_, sql::Access::write);
  const std::int64_t number = begin_edit(*database_, summary);
  ImportSummary counts;
  for (const Note& note : last_of_each_key(with_own_items(*database_, std::move(notes)))) {
    const bool was_there = find_note(*database_, note.key).has_value();
    if (replace_note(*database_, number, note.key, note)) {
      ++(was_there ? counts.replaced : counts.added);
    } else {
      ++counts.unchanged;
    }
    if (note.key.item && !database_->number("SELECT 1 FROM items WHERE id = ?", *note.key.item)) {
      ++counts.waiting;
    }
  }
  if (counts.added + counts.replaced > 0) {
    transaction.commit();
  }
  return counts;
}

std::optional<PastEdit> Notebook::undo() {
  sql::Transaction transaction(*database_, sql::Access::write);
  std::optional<PastEdit> latest;
  if (auto edits = database_->query(latest_edits); edits.next()) {
    latest = edit_in(edits);
  }
  const auto number = database_->number("SELECT max(id) FROM edits");
  database_->run(
      "DELETE FROM notes WHERE (topic, subject, item, detail) IN"
      " (SELECT topic, subject, item, detail FROM replaced_notes WHERE edit = ?)",
      number);
  // Those whose old rowids are free go first, so that no new rowid takes one of theirs.
  database_->run(R"sql(
    INSERT INTO notes (rowid, topic, subject, item, detail, value, attachment)
    SELECT iif(position IN (SELECT rowid FROM notes), NULL, position) AS free_position,
           topic, subject, item, detail, value, attachment
    FROM replaced_notes WHERE edit = ? AND value IS NOT NULL
    ORDER BY free_position NULLS LAST)sql",
                 number);
  database_->run("DELETE FROM edits WHERE id = ?", number);
  transaction.commit();
  return latest;
}

}  // namespace shoebox
