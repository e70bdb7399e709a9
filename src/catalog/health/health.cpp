#include "catalog/health/health.h"

#include <algorithm>

#include "catalog/catalog.h"
#include "catalog/read/face_pages.h"
#include "catalog/search/generation.h"
#include "catalog/search/publishing.h"
#include "catalog/search/rows.h"
#include "catalog/sql/columns.h"
#include "catalog/sql/format.h"
#include "catalog/write/face_store.h"

namespace shoebox {
namespace {

namespace fs = std::filesystem;

constexpr fs::perms access_for_others = fs::perms::group_all | fs::perms::others_all;

std::vector<std::string> find_damage(sql::Database& database) {
  std::vector<std::string> damage;
  for (auto findings = database.query("PRAGMA integrity_check(5)"); findings.next();) {
    if (findings.bytes(0) != "ok") {
      damage.emplace_back(findings.bytes(0));
    }
  }
  if (auto strays = database.query("PRAGMA foreign_key_check"); strays.next()) {
    damage.push_back(std::string(strays.bytes(0)) + " refers to a row that is not there");
  }
  return damage;
}

/// The items that have one, in ascending order. Empty when the file is damaged.
std::optional<std::vector<ItemId>> stored_thumbnails(const LibraryFolder& folder) {
  std::vector<ItemId> items;
  if (std::error_code unreachable; !fs::exists(folder.thumbnails(), unreachable)) {
    return items;
  }
  try {
    sql::Database thumbnails(folder.thumbnails(), sql::Access::read);
    if (sql::stored_version(thumbnails, sql::thumbnails_format) == 0) {
      return items;
    }
    for (auto rows = thumbnails.query("SELECT item FROM thumbnails ORDER BY 1"); rows.next();) {
      items.push_back(ItemId{rows.integer(0)});
    }
    return find_damage(thumbnails).empty() ? std::optional(items) : std::nullopt;
  } catch (const sql::Damaged&) {
    return std::nullopt;
  }
}

std::vector<ItemId> without_thumbnails(sql::Database& database, const std::vector<ItemId>& stored) {
  std::vector<ItemId> lost;
  auto items = database.query(
      "SELECT id FROM items WHERE file IS NOT NULL AND problem IS NULL"
      " AND NOT EXISTS (SELECT 1 FROM pending WHERE item = id AND pass = 'picture')");
  while (items.next()) {
    if (const ItemId item{items.integer(0)}; !std::ranges::binary_search(stored, item)) {
      lost.push_back(item);
    }
  }
  return lost;
}

/// Items that are still to be published may differ.
bool agrees_with_catalog(const MomentTable& table, sql::Database& database) {
  RowSet unexplained = table.all();
  for (auto items = database.query("SELECT item FROM unpublished"); items.next();) {
    unexplained.remove(row_of_item(ItemId{items.integer(0)}));
  }
  auto moments = database.query(
      "SELECT id, is_estimated, event, local_time, precision, utc_offset, latitude, longitude"
      " FROM moments WHERE id NOT IN unpublished");
  while (moments.next()) {
    const Row row = row_of_item(ItemId{moments.integer(0)});
    Moment moment = sql::read_moment(moments, 3);
    moment.position_is_estimated = moments.integer(1) != 0;
    if (!unexplained.removeChecked(row) || table.moment(row) != moment ||
        table.event(row) != moments.optional<std::uint32_t>(2)) {
      return false;
    }
  }
  return unexplained.isEmpty();
}

std::int64_t count_bad_search_files(sql::Database& database, const LibraryFolder& folder) {
  const SearchFiles files(database, folder);
  const Generation generation = Generation::read(database);
  const auto table = MomentTable::map(files.path_of_moments(generation));
  const bool is_sound = table ? agrees_with_catalog(*table, database) : generation.moments == 0;
  return (is_sound ? 0 : 1) + std::ranges::count_if(generation.segments, [&](SegmentRange range) {
           return !VectorSegment::map(files.path_of(range), generation.dimensions, true);
         });
}

std::int64_t count_bad_shortcuts(sql::Database& database) {
  return count_bad_face_pages(database) + *database.number(R"sql(
    SELECT count(*) FROM items
    WHERE (id NOT IN unscanned AND NOT EXISTS (SELECT 1 FROM current_face_scans WHERE item = items.id))
       OR (id NOT IN unjudged AND NOT EXISTS (SELECT 1 FROM current_texts WHERE item = items.id)))sql");
}

void take_stock(sql::Database& database, const LibraryFolder& folder, LibraryHealth& health) {
  health.items = *database.number("SELECT count(*) FROM moments");
  health.notes = *database.number("SELECT count(*) FROM notes");
  health.waiting_notes = *database.number(
      "SELECT count(*) FROM notes WHERE item != 0 AND item NOT IN (SELECT id FROM items)");
  health.pending_pictures = *database.number(
      "SELECT count(*) FROM pending JOIN moments ON id = item WHERE pass = 'picture'");
  health.is_unsettled = *database.number<bool>(R"sql(
    SELECT EXISTS (SELECT 1 FROM unassembled UNION ALL SELECT 1 FROM uncorrected
                   UNION ALL SELECT 1 FROM unchosen UNION ALL SELECT 1 FROM ungrouped
                   UNION ALL SELECT 1 FROM unpublished))sql");
  health.embedding_model = Generation::read(database).model_name;
  if (!health.is_being_indexed) {
    health.bad_search_files = count_bad_search_files(database, folder);
  }
  health.bad_shortcuts = count_bad_shortcuts(database);
  const auto stored = stored_thumbnails(folder);
  health.has_damaged_thumbnails = !stored;
  health.lost_thumbnails = stored ? std::ssize(without_thumbnails(database, *stored)) : 0;
}

void make_private(const LibraryFolder& folder) {
  for (const fs::path& path : exposed_files(folder)) {
    std::error_code failure;
    fs::permissions(path, access_for_others, fs::perm_options::remove, failure);
    if (failure) {
      throw file_error("protect", path, failure.value());
    }
  }
}

void owe_lost_thumbnails(sql::Database& database, const LibraryFolder& folder) {
  const auto stored = stored_thumbnails(folder);
  sql::Transaction transaction(database, sql::Access::write);
  for (const ItemId item : without_thumbnails(database, stored.value_or(std::vector<ItemId>()))) {
    database.run("INSERT INTO pending VALUES (?, 'picture')", item);
  }
  transaction.commit();
  if (!stored) {
    sql::delete_database(folder.thumbnails());
  }
}

/// What was worked out from damaged pages goes with them.
constexpr const char* rebuild_shortcuts_script = R"sql(
DELETE FROM unscanned WHERE TRUE;
INSERT INTO unscanned SELECT id FROM items
  WHERE NOT EXISTS (SELECT 1 FROM current_face_scans WHERE item = items.id);
DELETE FROM unjudged WHERE TRUE;
INSERT INTO unjudged SELECT id FROM items
  WHERE NOT EXISTS (SELECT 1 FROM current_texts WHERE item = items.id);
DELETE FROM face_pages WHERE TRUE;
DELETE FROM face_page_groups WHERE TRUE;
DELETE FROM face_linkages WHERE TRUE;
UPDATE face_state SET is_grouped = FALSE WHERE model IS NOT NULL;
UPDATE portrait_vectors SET grouping = 0;
DELETE FROM census WHERE TRUE;
)sql";

void rebuild_shortcuts(sql::Database& database) {
  sql::Transaction transaction(database, sql::Access::write);
  database.run_script(rebuild_shortcuts_script);
  transaction.commit();
  FaceStore(database).keep_pages();
}

}  // namespace

LibraryHealth inspect_library(const fs::path& folder) {
  const LibraryFolder library = LibraryFolder::find(folder);
  LibraryHealth health{.is_being_indexed = library.is_being_indexed()};
  try {
    Catalog(folder).read([&](sql::Database& database) {
      health.damage = find_damage(database);
      if (health.damage.empty()) {
        take_stock(database, library, health);
      }
    });
  } catch (const sql::Damaged&) {
    health.damage.emplace_back("parts of it cannot be read");
  }
  return health;
}

std::vector<fs::path> exposed_files(const LibraryFolder& folder) {
  std::vector<fs::path> paths{folder.path()};
  std::error_code unreadable;
  for (const fs::path& part : {folder.path(), folder.search()}) {
    for (const fs::directory_entry& entry : fs::directory_iterator(part, unreadable)) {
      // A link may lead to anything, such as a photo.
      if (!entry.is_symlink(unreadable) && entry.path().filename() != "lost+found") {
        paths.push_back(entry.path());
      }
    }
  }
  std::erase_if(paths, [&](const fs::path& path) {
    const fs::perms permissions = fs::status(path, unreadable).permissions();
    return unreadable || (permissions & access_for_others) == fs::perms::none;
  });
  return paths;
}

void repair_library(const fs::path& folder, Repair repair) {
  const LibraryFolder library = LibraryFolder::find(folder);
  const Descriptor lock = library.lock_for_indexing();
  make_private(library);
  sql::Database database(library.catalog(), sql::Access::write);
  sql::upgrade(database, sql::catalog_format);
  if (repair == Repair::everything_derived || !find_damage(database).empty()) {
    database.run_script("REINDEX");
  }
  owe_lost_thumbnails(database, library);
  if (repair == Repair::everything_derived) {
    sql::Transaction transaction(database, sql::Access::write);
    database.run("INSERT OR IGNORE INTO unassembled (folder) SELECT id FROM folders");
    database.run("INSERT OR IGNORE INTO unchosen SELECT id FROM items");
    transaction.commit();
  }
  if (repair == Repair::everything_derived || count_bad_shortcuts(database) > 0) {
    rebuild_shortcuts(database);
  }
  if (repair == Repair::everything_derived || count_bad_search_files(database, library) > 0) {
    std::error_code failure;
    fs::remove_all(library.search(), failure);
    if (failure) {
      throw file_error("delete", library.search(), failure.value());
    }
    tidy_search_files(database, library);
  }
}

}  // namespace shoebox
