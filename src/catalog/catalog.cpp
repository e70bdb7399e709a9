#include "catalog/catalog.h"

#include <algorithm>
#include <mutex>

#include "catalog/library_folder.h"
#include "catalog/paths.h"
#include "catalog/presence.h"
#include "catalog/search/mapped_snapshot.h"
#include "catalog/sql/columns.h"
#include "catalog/sql/format.h"
#include "catalog/status.h"

namespace shoebox {
namespace {

namespace fs = std::filesystem;

/// False when the file cannot be written to, as on a read-only or full disk.
bool upgrade_in_place(const fs::path& file, const sql::Format& format) {
  try {
    sql::Database writable(file, sql::Access::write);
    sql::upgrade(writable, format);
    return true;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::storage) {
      throw;
    }
    return false;
  }
}

/// Null when no indexer has set the file up yet.
std::unique_ptr<sql::Database> open_for_reading(const fs::path& file, const sql::Format& format) {
  auto database = std::make_unique<sql::Database>(file, sql::Access::read);
  const int version = sql::stored_version(*database, format);
  if (version == 0) {
    return nullptr;
  }
  if (version < format.version() && !upgrade_in_place(file, format)) {
    database->switch_to_private_copy();
    sql::upgrade(*database, format);
  }
  return database;
}

bool is_there(const fs::path& path) {
  std::error_code unreachable;
  return fs::exists(path, unreachable);
}

/// The disk is asked only about an item that has several copies.
fs::path first_that_is_there(sql::Rows& copies, const fs::path& best, Presence& presence) {
  if (!copies.next() || presence.is_there(best.native())) {
    return best;
  }
  do {
    if (presence.is_there(copies.bytes(0))) {
      return copies.bytes(0);
    }
  } while (copies.next());
  return best;
}

std::optional<ItemRecord> read_record(sql::Database& database, ItemId item, Presence& presence) {
  auto copies = database.query(
      "SELECT path, kind, width, height, caption, people,"
      "       local_time, precision, utc_offset, latitude, longitude"
      " FROM ranked_copies WHERE item = ? ORDER BY rank, path",
      item);
  if (!copies.next()) {
    return std::nullopt;
  }
  ItemRecord record{.id = item,
                    .path = copies.bytes(0),
                    .moment = sql::read_moment(copies, 6),
                    .kind = static_cast<MediaKind>(copies.integer(1)),
                    .width = static_cast<int>(copies.integer(2)),
                    .height = static_cast<int>(copies.integer(3)),
                    .caption = std::string(copies.bytes(4)),
                    .people = sql::unpack_list(copies.bytes(5))};
  record.path = first_that_is_there(copies, record.path, presence);
  record.is_offline = presence.is_file_offline(record.path.native());
  return record;
}

std::optional<ItemId> find_item(sql::Database& database, const fs::path& path) {
  const SplitPath split(path.native());
  return database.number<ItemId>(
      "SELECT item FROM folders JOIN files ON files.folder = folders.id"
      " JOIN copies ON copies.file = coalesce(files.main_file, files.id)"
      " WHERE folders.path = ? AND files.name = ?",
      sql::Blob{split.folder}, sql::Blob{split.name});
}

std::optional<std::string> read_thumbnail(sql::Database& thumbnails, ItemId item) {
  auto found = thumbnails.query("SELECT jpeg FROM thumbnails WHERE item = ?", item);
  return found.next() ? std::optional(std::string(found.bytes(0))) : std::nullopt;
}

}  // namespace

struct Catalog::State {
  explicit State(const fs::path& path)
      : folder(LibraryFolder::find(path)),
        database(open_for_reading(folder.catalog(), sql::catalog_format)) {
    if (!database) {
      throw folder.no_library_error();
    }
  }

  Presence& current_presence() {
    return presence && !presence->is_stale() ? *presence : presence.emplace(*database);
  }

  const LibraryFolder folder;
  std::mutex mutex;
  std::unique_ptr<sql::Database> database;
  /// Opened when first needed.
  std::unique_ptr<sql::Database> thumbnails;
  std::shared_ptr<const MappedSnapshot> snapshot;
  std::optional<Presence> presence;
};

Catalog::Catalog(const fs::path& folder) : state_(std::make_unique<State>(folder)) {}
Catalog::Catalog(Catalog&& other) noexcept = default;
Catalog& Catalog::operator=(Catalog&& other) noexcept = default;
Catalog::~Catalog() = default;

const fs::path& Catalog::folder() const {
  return state_->folder.path();
}

std::shared_ptr<const Snapshot> Catalog::snapshot() const {
  const std::scoped_lock lock(state_->mutex);
  sql::Database& database = *state_->database;
  auto& latest = state_->snapshot;
  const sql::Transaction reading(database, sql::Access::read);
  if (!latest || latest->generation_number() != database.number("SELECT number FROM generation")) {
    latest = std::make_shared<const MappedSnapshot>(
        Generation::read(database), SearchFiles(database, state_->folder), latest.get());
  }
  return latest;
}

std::optional<ItemRecord> Catalog::record(ItemId item) const {
  const std::scoped_lock lock(state_->mutex);
  return read_record(*state_->database, item, state_->current_presence());
}

std::vector<std::optional<ItemRecord>> Catalog::records(std::span<const ItemId> items) const {
  std::vector<std::optional<ItemRecord>> found;
  found.reserve(items.size());
  read([&](sql::Database& database) {
    Presence& presence = state_->current_presence();
    for (const ItemId item : items) {
      found.push_back(read_record(database, item, presence));
    }
  });
  return found;
}

std::optional<ItemId> Catalog::item_at(const fs::path& path) const {
  const std::scoped_lock lock(state_->mutex);
  if (const auto item = find_item(*state_->database, stored_form(path))) {
    return item;
  }
  std::error_code unreachable;
  return find_item(*state_->database, fs::canonical(path, unreachable));
}

void Catalog::visit_by_date(const std::function<void(const ItemRecord&)>& visit) const {
  std::vector<ItemId> items;
  read([&](sql::Database& database) {
    for (auto ids = database.query("SELECT id FROM moments ORDER BY local_time, id"); ids.next();) {
      items.push_back(ItemId{ids.integer(0)});
    }
  });
  // A few at a time, so that a slow visitor holds nobody up.
  constexpr std::size_t batch = 256;
  for (std::size_t first = 0; first < items.size(); first += batch) {
    std::vector<ItemRecord> records;
    read([&](sql::Database& database) {
      Presence& presence = state_->current_presence();
      for (std::size_t index = first; index < std::min(first + batch, items.size()); ++index) {
        if (auto record = read_record(database, items[index], presence)) {
          records.push_back(std::move(*record));
        }
      }
    });
    std::ranges::for_each(records, visit);
  }
}

std::optional<std::string> Catalog::thumbnail(ItemId item) const {
  const std::scoped_lock lock(state_->mutex);
  auto& thumbnails = state_->thumbnails;
  try {
    if (!thumbnails && is_there(state_->folder.thumbnails())) {
      thumbnails = open_for_reading(state_->folder.thumbnails(), sql::thumbnails_format);
    }
    return thumbnails ? read_thumbnail(*thumbnails, item) : std::nullopt;
  } catch (const sql::Damaged&) {
    // A search does without. An indexer may replace the file, so it is opened anew next time.
    thumbnails.reset();
    return std::nullopt;
  }
}

LibraryStatus Catalog::status() const {
  const auto searchable = snapshot();
  const std::scoped_lock lock(state_->mutex);
  const sql::Transaction reading(*state_->database, sql::Access::read);
  LibraryStatus status = read_status(*state_->database, state_->folder);
  status.embedded = static_cast<std::int64_t>(searchable->embedded().cardinality());
  status.embedding_model = searchable->embedding_model();
  return status;
}

std::int64_t Catalog::revision() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->database->number("PRAGMA data_version").value_or(0);
}

void Catalog::read(const std::function<void(sql::Database&)>& reader) const {
  const std::scoped_lock lock(state_->mutex);
  const sql::Transaction reading(*state_->database, sql::Access::read);
  reader(*state_->database);
}

}  // namespace shoebox
