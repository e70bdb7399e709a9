#include "catalog/write/face_store.h"

#include <algorithm>

#include "catalog/library_folder.h"
#include "catalog/read/face_pages.h"
#include "catalog/sql/format.h"

namespace shoebox {
namespace {

template <typename Value>
sql::Blob blob_of(const std::vector<Value>& values) {
  return {{reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)}};
}

template <typename Value>
std::vector<Value> values_in(std::string_view bytes) {
  std::vector<Value> values(bytes.size() / sizeof(Value));
  std::copy_n(bytes.begin(), values.size() * sizeof(Value), reinterpret_cast<char*>(values.data()));
  return values;
}

void append_faces(const FacePage& page, FaceGrouping& grouping) {
  for (std::size_t index = 0; index < page.faces.size(); ++index) {
    const PagedFace& face = page.faces[index];
    if (face.scale < 0) {
      continue;
    }
    const auto values = page.vector_of(index);
    grouping.ids.push_back(face.id);
    grouping.faces.push_back({.photo = face.photo,
                              .taken = std::chrono::local_seconds(std::chrono::seconds(face.taken)),
                              .event = face.event == 0 ? std::nullopt : std::optional(face.event),
                              .quality = face.quality,
                              .vector = {face.scale, {values.begin(), values.end()}}});
    const auto [group, near_group] = page.groups[index];
    grouping.memberships.push_back({unless_zero(group), unless_zero(near_group)});
  }
}

struct EarlierFace {
  Box box;
  std::optional<FaceGroup> group;
};

/// Takes the group of the face that was in the same place, so that its number lasts.
std::optional<FaceGroup> inherit_group(const Box& box, std::vector<EarlierFace>& earlier) {
  constexpr double same_place = 0.5;
  const auto found = std::ranges::find_if(earlier, [&](const EarlierFace& face) {
    return shared_fraction(box, face.box) > same_place;
  });
  return found == earlier.end() ? std::nullopt : std::exchange(found->group, std::nullopt);
}

}  // namespace

bool FaceStore::is_turned_off() {
  return are_faces_off(database_);
}

bool FaceStore::has_model() {
  return database_.number("SELECT model FROM face_state") && !is_turned_off();
}

void FaceStore::use_model(const FaceModelFacts& model) {
  sql::Transaction transaction(database_, sql::Access::write);
  if (is_turned_off()) {
    return;
  }
  database_.run("INSERT OR IGNORE INTO models (name, dimensions) VALUES (?, ?)", model.name,
                model.dimensions);
  database_.run(
      "UPDATE face_state SET (model, same_person, is_grouped) = (?1, ?2, FALSE)"
      " WHERE (model, same_person) IS NOT (?1, ?2)",
      database_.number("SELECT id FROM models WHERE name = ?", model.name), model.same_person);
  transaction.commit();
}

std::vector<ItemId> FaceStore::owed(const PathFilter& is_wanted) {
  auto rows = database_.query(R"sql(
    SELECT items.id, path FROM unscanned CROSS JOIN items ON items.id = unscanned.item
    CROSS JOIN ranked_copies ON ranked_copies.item = items.id
    WHERE items.problem IS NULL AND items.hash IS NOT NULL
      AND NOT EXISTS (SELECT 1 FROM current_face_scans WHERE item = unscanned.item)
      AND NOT EXISTS (SELECT 1 FROM pending WHERE item = items.id AND pass = 'picture')
    ORDER BY items.precision = 'weak', items.local_time DESC, items.id)sql");
  std::vector<ItemId> items;
  while (rows.next()) {
    const ItemId item{rows.integer(0)};
    if ((items.empty() || items.back() != item) && is_wanted(rows.bytes(1))) {
      items.push_back(item);
    }
  }
  return items;
}

void FaceStore::store(std::span<const FaceResult> results) {
  sql::Transaction transaction(database_, sql::Access::write);
  if (!has_model()) {
    return;
  }
  for (const auto& [item, faces] : results) {
    // Its file turned out to have other content.
    if (database_.number("SELECT 1 FROM pending WHERE item = ? AND pass = 'picture'", item)) {
      continue;
    }
    if (faces) {
      replace_faces(item, *faces);
    } else if (database_.number(R"sql(
                 SELECT 1 FROM face_scans AS scan JOIN items ON id = item WHERE id = ?
                 AND (scan.hash, scan.orientation) IS NOT (items.hash, items.orientation))sql",
                                item)) {
      forget(item);
    }
  }
  transaction.commit();
}

void FaceStore::forget(ItemId item) {
  database_.run("DELETE FROM faces WHERE item = ?", item);
  database_.run("DELETE FROM face_scans WHERE item = ?", item);
}

void FaceStore::replace_faces(ItemId item, std::span<const FoundFace> faces) {
  std::vector<EarlierFace> earlier;
  auto rows = database_.query(
      "SELECT box_left, box_top, box_width, box_height, face_group FROM faces WHERE item = ?",
      item);
  while (rows.next()) {
    earlier.push_back(
        {{rows.real(0), rows.real(1), rows.real(2), rows.real(3)}, rows.optional<FaceGroup>(4)});
  }
  forget(item);
  database_.run(
      "INSERT INTO face_scans SELECT id, model, hash, orientation FROM items, face_state"
      " WHERE id = ? AND hash IS NOT NULL",
      item);
  for (const auto& [box, quality, vector] : faces) {
    const auto quantised = quantise_for_storage(vector);
    database_.run(R"sql(
      INSERT INTO faces (item, model, box_left, box_top, box_width, box_height, quality,
                         face_group, scale, vector)
      SELECT item, model, ?, ?, ?, ?, ?, ?, ?, ? FROM face_scans WHERE item = ?)sql",
                  box.left, box.top, box.width, box.height, quality, inherit_group(box, earlier),
                  quantised.scale, blob_of(quantised.values), item);
  }
}

std::optional<FaceGrouping> FaceStore::outdated_grouping() {
  const sql::Transaction transaction(database_, sql::Access::read);
  auto state = database_.query(
      "SELECT same_person, last_group FROM face_state WHERE model IS NOT NULL AND NOT is_grouped");
  if (!state.next()) {
    return std::nullopt;
  }
  FaceGrouping grouping{.same_person = static_cast<float>(state.real(0)),
                        .last_group = FaceGroup{state.integer(1)}};
  const std::size_t count = count_faces(database_);
  grouping.ids.reserve(count);
  grouping.faces.reserve(count);
  grouping.memberships.reserve(count);
  visit_face_pages(database_, FaceVectors::wanted,
                   [&](const FacePage& page) { append_faces(page, grouping); });
  grouping.stored_memberships = grouping.memberships;
  for (auto steps = database_.query("SELECT digest, labels FROM face_linkages"); steps.next();) {
    grouping.linkages.emplace(steps.integer(0), values_in<std::uint16_t>(steps.bytes(1)));
  }
  return grouping;
}

void FaceStore::store(const FaceGrouping& grouping) {
  sql::Transaction transaction(database_, sql::Access::write);
  if (!has_model()) {
    return;
  }
  const std::vector<FaceMembership>& stored = grouping.stored_memberships;
  for (std::size_t index = 0; index < grouping.ids.size(); ++index) {
    if (const FaceMembership& membership = grouping.memberships[index];
        index >= stored.size() || membership != stored[index]) {
      database_.run("UPDATE faces SET (face_group, near_group) = (?, ?) WHERE id = ?",
                    membership.group, membership.near_group, grouping.ids[index]);
    }
  }
  std::vector<std::int64_t> unused;
  for (auto steps = database_.query("SELECT digest FROM face_linkages"); steps.next();) {
    if (!grouping.linkages.contains(steps.integer(0))) {
      unused.push_back(steps.integer(0));
    }
  }
  for (const std::int64_t digest : unused) {
    database_.run("DELETE FROM face_linkages WHERE digest = ?", digest);
  }
  for (const auto& [digest, labels] : grouping.linkages) {
    database_.run(
        "INSERT INTO face_linkages VALUES (?1, ?2)"
        " ON CONFLICT DO UPDATE SET labels = ?2 WHERE labels != ?2",
        digest, blob_of(labels));
  }
  database_.run("UPDATE face_state SET last_group = ?, is_grouped = TRUE", grouping.last_group);
  transaction.commit();
}

void FaceStore::keep_pages() {
  sql::Transaction transaction(database_, sql::Access::write);
  if (has_model()) {
    keep_face_pages(database_);
  }
  transaction.commit();
}

bool FaceStore::erase() {
  sql::Transaction transaction(database_, sql::Access::write);
  database_.run("DELETE FROM face_pages WHERE TRUE");
  database_.run("DELETE FROM faces WHERE TRUE");
  database_.run("DELETE FROM face_scans WHERE TRUE");
  database_.run("DELETE FROM face_linkages WHERE TRUE");
  database_.run(
      "UPDATE face_state SET model = NULL, same_person = NULL, is_grouped = TRUE"
      " WHERE model IS NOT NULL");
  transaction.commit();
  return database_.number("PRAGMA main.wal_checkpoint(TRUNCATE)") == 0;
}

bool erase_faces(const std::filesystem::path& library) {
  sql::Database database(LibraryFolder::find(library).catalog(), sql::Access::write);
  sql::upgrade(database, sql::catalog_format);
  return FaceStore(database).erase();
}

}  // namespace shoebox
