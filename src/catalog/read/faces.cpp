#include "catalog/read/faces.h"

#include "catalog/read/face_pages.h"
#include "catalog/sql/database.h"

namespace shoebox {
namespace {

std::vector<StoredFace> faces_of(sql::Rows rows) {
  std::vector<StoredFace> faces;
  while (rows.next()) {
    faces.push_back({.id = FaceId{rows.integer(0)},
                     .item = ItemId{rows.integer(1)},
                     .box = {rows.real(2), rows.real(3), rows.real(4), rows.real(5)},
                     .quality = static_cast<float>(rows.real(6)),
                     .group = rows.optional<FaceGroup>(7),
                     .near_group = rows.optional<FaceGroup>(8)});
  }
  return faces;
}

/// A library of an earlier format has none until it is written to.
bool has_face_tables(sql::Database& database) {
  return database.number("SELECT 1 FROM sqlite_schema WHERE name = 'face_state'").has_value();
}

void read_if_there_are_faces(const Catalog& catalog,
                             const std::function<void(sql::Database&)>& reader) {
  catalog.read([&](sql::Database& database) {
    if (has_face_tables(database) && !are_faces_off(database)) {
      reader(database);
    }
  });
}

}  // namespace

std::optional<FaceModelFacts> read_face_model(const Catalog& catalog) {
  std::optional<FaceModelFacts> model;
  read_if_there_are_faces(catalog, [&](sql::Database& database) {
    auto row = database.query(
        "SELECT name, dimensions, same_person FROM face_state JOIN models ON models.id = model");
    if (row.next()) {
      model = {.name = std::string(row.bytes(0)),
               .dimensions = static_cast<int>(row.integer(1)),
               .same_person = static_cast<float>(row.real(2))};
    }
  });
  return model;
}

std::vector<StoredFace> read_faces(const Catalog& catalog) {
  std::vector<StoredFace> faces;
  read_if_there_are_faces(catalog, [&](sql::Database& database) {
    faces.reserve(count_faces(database));
    visit_face_pages(database, FaceVectors::unwanted, [&](const FacePage& page) {
      for (std::size_t index = 0; index < page.faces.size(); ++index) {
        const PagedFace& face = page.faces[index];
        const auto [group, near_group] = page.groups[index];
        faces.push_back({face.id, face.item, face.box, face.quality, unless_zero(group),
                         unless_zero(near_group)});
      }
    });
  });
  return faces;
}

std::vector<StoredFace> read_faces(const Catalog& catalog, ItemId item) {
  std::vector<StoredFace> faces;
  read_if_there_are_faces(catalog, [&](sql::Database& database) {
    faces = faces_of(database.query(R"sql(
      SELECT id, item, box_left, box_top, box_width, box_height, quality, face_group, near_group
      FROM faces WHERE item = ? AND model = (SELECT model FROM face_state) ORDER BY id)sql",
                                    item));
  });
  return faces;
}

std::vector<std::vector<float>> read_face_vectors(const Catalog& catalog,
                                                  std::span<const FaceId> faces) {
  std::vector<std::vector<float>> vectors(faces.size());
  read_if_there_are_faces(catalog, [&](sql::Database& database) {
    for (std::size_t index = 0; index < faces.size(); ++index) {
      auto row = database.query("SELECT scale, vector FROM faces WHERE id = ?", faces[index]);
      if (!row.next()) {
        continue;
      }
      const auto scale = static_cast<float>(row.real(0));
      vectors[index].reserve(row.bytes(1).size());
      for (const char byte : row.bytes(1)) {
        vectors[index].push_back(scale * static_cast<std::int8_t>(byte));
      }
    }
  });
  return vectors;
}

std::vector<ItemId> read_items_searched_for_faces(const Catalog& catalog) {
  std::vector<ItemId> items;
  read_if_there_are_faces(catalog, [&](sql::Database& database) {
    auto rows = database.query(
        "SELECT item FROM face_scans WHERE model = (SELECT model FROM face_state) ORDER BY item");
    while (rows.next()) {
      items.push_back(ItemId{rows.integer(0)});
    }
  });
  return items;
}

Note faces_off_note() {
  return {.key = {.topic = "setting", .subject = "faces"}, .value = "off"};
}

bool are_faces_off(const Catalog& catalog) {
  bool is_off = false;
  catalog.read([&](sql::Database& database) {
    is_off = has_face_tables(database) && are_faces_off(database);
  });
  return is_off;
}

bool are_faces_off(sql::Database& database) {
  const Note off = faces_off_note();
  return database
      .number("SELECT 1 FROM notes WHERE (topic, subject, item, detail, value) = (?, ?, 0, '', ?)",
              off.key.topic, off.key.subject, off.value)
      .has_value();
}

}  // namespace shoebox
