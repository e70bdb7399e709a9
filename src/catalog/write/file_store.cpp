#include "catalog/write/file_store.h"

#include "catalog/paths.h"
#include "catalog/sql/columns.h"
#include "ingest/stored_facts.h"

namespace shoebox {

namespace fs = std::filesystem;

FileStore::FileStore(sql::Database& database) : database_(database) {
  database_.run("CREATE TEMP TABLE unread (path, size, modified, signature, xmp, takeout)");
}

std::vector<fs::path> FileStore::roots() {
  std::vector<fs::path> roots;
  for (auto rows = database_.query("SELECT path FROM roots ORDER BY path"); rows.next();) {
    roots.emplace_back(rows.bytes(0));
  }
  return roots;
}

void FileStore::record_root(const fs::path& root, bool is_offline) {
  database_.run(
      "INSERT INTO roots VALUES (?1, ?2)"
      " ON CONFLICT DO UPDATE SET is_offline = ?2 WHERE is_offline != ?2",
      root, is_offline);
}

bool FileStore::is_offline(const fs::path& root) {
  return database_.number("SELECT is_offline FROM roots WHERE path = ?", root) == 1;
}

void FileStore::forget_root(const fs::path& root) {
  database_.run("DELETE FROM roots WHERE path = ?", root);
}

std::unordered_map<std::string, FileStore::Entry> FileStore::entries_in(std::string_view folder) {
  std::unordered_map<std::string, Entry> entries;
  auto files = database_.query(
      "SELECT name, id, iif(reader_version >= ?, signature, NULL) FROM files"
      " WHERE folder = (SELECT id FROM folders WHERE path = ?)",
      facts_reader_version, sql::Blob{folder});
  while (files.next()) {
    entries.emplace(files.bytes(0), Entry{.id = static_cast<FileId>(files.integer(1)),
                                          .signature = files.optional<std::uint64_t>(2)});
  }
  return entries;
}

void FileStore::visit_under(
    const fs::path& root,
    const std::function<void(FileId, std::string_view, std::string_view)>& visit) {
  const FoldersUnder under(root);
  const SplitPath itself(root.native());
  auto files = database_.query(
      "SELECT files.id, folders.path, files.name"
      " FROM folders JOIN files ON files.folder = folders.id"
      " WHERE folders.path >= ? AND folders.path < ?"
      " UNION ALL SELECT files.id, folders.path, files.name"
      " FROM folders JOIN files ON files.folder = folders.id"
      " WHERE folders.path = ? AND files.name = ?",
      sql::Blob{under.first}, sql::Blob{under.beyond}, sql::Blob{itself.folder},
      sql::Blob{itself.name});
  while (files.next()) {
    visit(static_cast<FileId>(files.integer(0)), files.bytes(1), files.bytes(2));
  }
}

bool FileStore::has_files_under(const fs::path& root) {
  const FoldersUnder under(root);
  const SplitPath itself(root.native());
  return database_
      .number(
          "SELECT 1 FROM folders JOIN files ON files.folder = folders.id"
          " WHERE folders.path >= ? AND folders.path < ?"
          " UNION ALL SELECT 1 FROM folders JOIN files ON files.folder = folders.id"
          " WHERE folders.path = ? AND files.name = ?",
          sql::Blob{under.first}, sql::Blob{under.beyond}, sql::Blob{itself.folder},
          sql::Blob{itself.name})
      .has_value();
}

std::int64_t FileStore::last_old_file() {
  return database_.number("SELECT value FROM settings WHERE name = 'last old file'").value_or(0);
}

bool FileStore::has_newcomers() {
  return database_.number("SELECT 1 FROM files WHERE id > ?", last_old_file()).has_value();
}

std::vector<FileId> FileStore::come_again() {
  std::vector<FileId> files;
  auto rows = database_.query(
      "SELECT DISTINCT old.id FROM files AS new"
      " CROSS JOIN files AS old INDEXED BY files_by_fingerprint USING (fingerprint, signature)"
      " WHERE old.id <= ?1 AND new.id > ?1 ORDER BY +old.id",
      last_old_file());
  while (rows.next()) {
    files.push_back(static_cast<FileId>(rows.integer(0)));
  }
  return files;
}

void FileStore::end_newcomers() {
  database_.run("REPLACE INTO settings SELECT 'last old file', coalesce(max(id), 0) FROM files");
}

void FileStore::queue_unread(const MediaFile& file) {
  database_.run("INSERT INTO unread VALUES (?, ?, ?, ?, ?, ?)", sql::Blob{file.path}, file.size,
                file.modified, file.signature, sql::Blob{sql::pack_list(file.xmp_sidecars)},
                sql::Blob{sql::pack_list(file.takeout_sidecars)});
}

std::optional<MediaFile> FileStore::next_unread() {
  auto row = database_.query("SELECT * FROM unread WHERE rowid = ?", last_unread_ + 1);
  if (!row.next()) {
    return std::nullopt;
  }
  ++last_unread_;
  return MediaFile{.path = std::string(row.bytes(0)),
                   .size = static_cast<std::uint64_t>(row.integer(1)),
                   .modified = FileTime(std::chrono::nanoseconds(row.integer(2))),
                   .xmp_sidecars = sql::unpack_list(row.bytes(4)),
                   .takeout_sidecars = sql::unpack_list(row.bytes(5)),
                   .signature = static_cast<std::uint64_t>(row.integer(3))};
}

void FileStore::store(const FileReading& reading) {
  const MediaFile& file = reading.file;
  const SplitPath path(file.path);
  const std::int64_t folder = folder_id(path.folder);
  const auto known = database_.number<FileId>("SELECT id FROM files WHERE folder = ? AND name = ?",
                                              folder, sql::Blob{path.name});
  if (known) {
    unsettle_partners_of(*known);
  }

  const std::string facts = reading.facts ? serialise_facts(*reading.facts) : "";
  const std::string identifier = reading.facts ? reading.facts->content_identifier : "";
  // The hash still holds when only a sidecar has changed.
  database_.run(R"sql(
    INSERT INTO files (id, folder, name, signature, reader_version, size, modified, fingerprint,
                       content_identifier, problem, facts)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, nullif(?9, ''), ?10, nullif(?11, x''))
    ON CONFLICT (id) DO UPDATE SET
      hash = iif((size, modified, fingerprint) = (?6, ?7, ?8), hash, NULL),
      signature = ?4, reader_version = ?5, size = ?6, modified = ?7, fingerprint = ?8,
      content_identifier = excluded.content_identifier, problem = ?10, facts = excluded.facts)sql",
                known, folder, sql::Blob{path.name}, file.signature, facts_reader_version,
                file.size, file.modified, reading.fingerprint, identifier, reading.problem,
                sql::Blob{facts});
  const FileId id = known.value_or(static_cast<FileId>(database_.last_inserted_id()));
  unsettle_partners_of(id);
  if (!known) {
    return;
  }

  database_.run("UPDATE unassembled SET has_replacement = TRUE WHERE folder = ?", folder);
  database_.run(
      "UPDATE copies SET is_verified = FALSE"
      " WHERE file = (SELECT id FROM files WHERE id = ? AND hash IS NULL)",
      id);
  database_.run(
      "INSERT OR IGNORE INTO pending SELECT item, 'picture' FROM copies JOIN items ON id = item"
      " WHERE copies.file = ? AND problem IS NOT NULL",
      id);
}

void FileStore::remove(FileId file) {
  unsettle_partners_of(file);
  database_.run("DELETE FROM files WHERE id = ?", file);
}

std::int64_t FileStore::folder_id(std::string_view path) {
  if (const auto id = database_.number("SELECT id FROM folders WHERE path = ?", sql::Blob{path})) {
    return *id;
  }
  database_.run("INSERT INTO folders (path) VALUES (?)", sql::Blob{path});
  return database_.last_inserted_id();
}

/// A file can pair with those in its folder, and with those that have its content identifier.
void FileStore::unsettle_partners_of(FileId file) {
  database_.run(
      "INSERT OR IGNORE INTO unassembled (folder) SELECT folder FROM files WHERE id = ?1"
      " OR content_identifier = (SELECT content_identifier FROM files WHERE id = ?1)",
      file);
}

}  // namespace shoebox
