#include "catalog/read/face_pages.h"

#include <algorithm>
#include <utility>

#include "catalog/sql/database.h"

namespace shoebox {
namespace {

static_assert(sizeof(PagedFace) == 80 && sizeof(PagedGroups) == 16, "These are stored");

/// As in the triggers of sql/tables/scale.h.
constexpr std::int64_t items_per_page = 1024;

template <typename Element>
sql::Blob packed(const std::vector<Element>& elements) {
  return {{reinterpret_cast<const char*>(elements.data()), elements.size() * sizeof(Element)}};
}

template <typename Element>
void unpack(std::string_view bytes, std::vector<Element>& elements) {
  elements.resize(bytes.size() / sizeof(Element));
  std::copy_n(bytes.begin(), elements.size() * sizeof(Element),
              reinterpret_cast<char*>(elements.data()));
}

std::uint64_t leading_number(std::string_view hash) {
  std::uint64_t number = 0;
  for (const char byte : hash.substr(0, sizeof number)) {
    number = number << 8 | static_cast<std::uint8_t>(byte);
  }
  return number;
}

std::int64_t last_page(sql::Database& database) {
  return database.number("SELECT max(item) FROM faces").value_or(0) / items_per_page;
}

FacePage blank_page(sql::Database& database) {
  return {.dimensions = database
                            .number<std::size_t>(
                                "SELECT dimensions FROM face_state JOIN models ON id = model")
                            .value_or(0)};
}

/// False when it is not stored, or not whole.
bool read_stored(sql::Database& database, std::int64_t number, FaceVectors vectors,
                 FacePage& page) {
  auto row = database.query(
      "SELECT faces, groups, length(vectors), CASE WHEN ? THEN vectors END"
      " FROM face_page_groups CROSS JOIN face_pages USING (page) WHERE page = ?",
      vectors == FaceVectors::wanted, number);
  if (!row.next()) {
    return false;
  }
  unpack(row.bytes(0), page.faces);
  unpack(row.bytes(1), page.groups);
  unpack(row.bytes(3), page.vectors);
  return page.groups.size() == page.faces.size() &&
         std::cmp_equal(row.integer(2), page.faces.size() * page.dimensions);
}

void read_from_rows(sql::Database& database, std::int64_t number, FaceVectors vectors,
                    FacePage& page) {
  page = {.dimensions = page.dimensions};
  auto rows = database.query(R"sql(
    SELECT faces.id, faces.item, box_left, box_top, box_width, box_height, scan.hash, local_time,
           event, quality, scale, vector, face_group, near_group
    FROM faces CROSS JOIN items ON items.id = faces.item
    LEFT JOIN face_scans AS scan ON scan.item = faces.item
    WHERE faces.item >= ? AND faces.item < ? AND faces.model = (SELECT model FROM face_state)
    ORDER BY faces.item, faces.id)sql",
                             number * items_per_page, (number + 1) * items_per_page);
  while (rows.next()) {
    const std::string_view vector = rows.bytes(11);
    const bool is_whole = vector.size() == page.dimensions;
    page.faces.push_back({.id = FaceId{rows.integer(0)},
                          .item = ItemId{rows.integer(1)},
                          .box = {rows.real(2), rows.real(3), rows.real(4), rows.real(5)},
                          .photo = leading_number(rows.bytes(6)),
                          .taken = rows.integer(7),
                          .event = rows.integer(8),
                          .quality = static_cast<float>(rows.real(9)),
                          .scale = is_whole ? static_cast<float>(rows.real(10)) : -1});
    page.groups.push_back({FaceGroup{rows.integer(12)}, FaceGroup{rows.integer(13)}});
    if (vectors == FaceVectors::wanted) {
      page.vectors.insert(page.vectors.end(), vector.begin(), vector.end());
      page.vectors.resize(page.faces.size() * page.dimensions);
    }
  }
}

bool are_equal(const FacePage& one, const FacePage& other) {
  return packed(one.faces).bytes == packed(other.faces).bytes &&
         packed(one.groups).bytes == packed(other.groups).bytes && one.vectors == other.vectors;
}

}  // namespace

void visit_face_pages(sql::Database& database, FaceVectors vectors,
                      const std::function<void(const FacePage&)>& visit) {
  FacePage page = blank_page(database);
  for (std::int64_t number = 0, last = last_page(database); number <= last; ++number) {
    if (!read_stored(database, number, vectors, page)) {
      read_from_rows(database, number, vectors, page);
    }
    visit(page);
  }
}

void visit_face_pages(const Catalog& catalog, FaceVectors vectors,
                      const std::function<void(const FacePage&)>& visit) {
  catalog.read([&](sql::Database& database) {
    if (!are_faces_off(database)) {
      visit_face_pages(database, vectors, visit);
    }
  });
}

std::size_t count_faces(sql::Database& database) {
  return *database.number<std::size_t>("SELECT count(*) FROM faces");
}

std::int64_t count_bad_face_pages(sql::Database& database) {
  FacePage stored = blank_page(database);
  FacePage expected = stored;
  std::int64_t count = 0;
  // Without its groups, a page is not read.
  for (auto pages = database.query("SELECT page FROM face_page_groups"); pages.next();) {
    const std::int64_t number = pages.integer(0);
    read_from_rows(database, number, FaceVectors::wanted, expected);
    if (!read_stored(database, number, FaceVectors::wanted, stored) ||
        !are_equal(stored, expected)) {
      ++count;
    }
  }
  return count;
}

void keep_face_pages(sql::Database& database) {
  FacePage page = blank_page(database);
  for (std::int64_t number = 0, last = last_page(database); number < last; ++number) {
    if (database.number("SELECT 1 FROM face_page_groups WHERE page = ?", number)) {
      continue;
    }
    read_from_rows(database, number, FaceVectors::wanted, page);
    // Often only the groups have changed, and the rest need not be written again.
    database.run("INSERT OR IGNORE INTO face_pages VALUES (?, ?, ?)", number, packed(page.faces),
                 packed(page.vectors));
    database.run("INSERT INTO face_page_groups VALUES (?, ?)", number, packed(page.groups));
  }
}

}  // namespace shoebox
