// Libraries of released formats must open in every later release. Each format-N.sql is a dump of
// one, made by the release that brought the format in, and never edited since.
#include "base/files.h"
#include "catalog/descriptions.h"
#include "catalog/notes/notebook.h"
#include "catalog/read/face_pages.h"
#include "catalog/sql/database.h"
#include "indexing/indexed_folder.h"
#include "life/collections/albums.h"
#include "life/collections/marks.h"
#include "life/people/resolving.h"
#include "life/stored_life.h"
#include "life/story/story.h"
#include "support/test_folder.h"

namespace shoebox::testing {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

class ReleasedFormat : public IndexedFolder {
 protected:
  void restore(const std::string& dump) {
    fs::create_directory(library);
    sql::Database(library / "catalog.sqlite", sql::Access::write)
        .run_script(read_file(fs::path(test_folder) / dump));
  }

  static std::string schema_of(const fs::path& folder) {
    sql::Database database(folder / "catalog.sqlite", sql::Access::read);
    std::string schema;
    for (auto rows = database.query("SELECT sql FROM sqlite_schema ORDER BY name"); rows.next();) {
      schema.append(rows.bytes(0)).push_back('\n');
    }
    return schema;
  }
};

TEST_F(ReleasedFormat, OneCanBeSearchedAndIndexed) {
  restore("format-1.sql");
  photos = "/unplugged/photos";
  const auto expect_intact = [this] {
    EXPECT_EQ(names(), "a.jpg b.jpg c.jpg");
    EXPECT_EQ(id_of("copies/b.jpg"), ItemId{2});
    EXPECT_EQ(record_of("b.jpg").moment.utc_offset, 1h);
    const LibraryStatus status = Catalog(library).status();
    EXPECT_EQ(std::tuple(status.with_position, status.embedded, status.events),
              std::tuple(2, 3, 1));
    EXPECT_EQ(status.problems.size(), 1);
  };
  expect_intact();

  // The dump names older rules of assembly, so this derives everything again from the stored facts.
  EXPECT_EQ(update(), "3 unchanged");
  expect_intact();
}

TEST_F(ReleasedFormat, TwoKeepsAllThatWasTyped) {
  restore("format-2.sql");
  photos = "/unplugged/photos";
  const auto expect_intact = [this] {
    EXPECT_EQ(names(), "a.jpg b.jpg c.jpg");
    EXPECT_EQ(record_of("a.jpg").moment.local, std::chrono::local_days(2000y / 1 / 1) + 9h + 59min);
    const Catalog catalog(library);
    const auto life = open_life(catalog);
    const Resolution sister = resolve(life->people(), {"", {"sister"}});
    ASSERT_EQ(sister.people.size(), 1);
    EXPECT_EQ(life->people().everyone[sister.people[0]].name, "Maya");
    EXPECT_EQ(life->people().everyone[sister.people[0]].seen.cardinality(), 1);
    EXPECT_EQ(life->story().events.all.at(0).given_title, "New Year walk");
    EXPECT_EQ(read_notes(catalog, "fact").at(0).value, "Maya works at the mill");
    EXPECT_EQ(read_notes(catalog, "exclusion").at(0).key.subject, "*.gif");
  };
  expect_intact();
  EXPECT_EQ(update(), "3 unchanged");
  expect_intact();
}

TEST_F(ReleasedFormat, ThreeKeepsAlbumsMarksAndDescriptions) {
  restore("format-3.sql");
  photos = "/unplugged/photos";
  EXPECT_EQ(update(), "3 unchanged");
  const Catalog catalog(library);
  const Album album = read_albums(catalog).at(0);
  EXPECT_EQ(album.name, "Winter");
  EXPECT_EQ(album.items, (std::vector{id_of("a.jpg"), id_of("b.jpg")}));
  EXPECT_TRUE(read_favourite_marks(catalog).at(id_of("b.jpg")));
  EXPECT_EQ(read_hidden(catalog), std::set{id_of("c.jpg")});
  EXPECT_EQ(read_description(catalog, id_of("a.jpg")),
            (PictureDescription{"A frozen pond.", {"pond"}, "any"}));
}

TEST_F(ReleasedFormat, FourKeepsItsPackedFaces) {
  restore("format-4.sql");
  const Catalog catalog(library);
  catalog.read([](sql::Database& database) { EXPECT_EQ(count_bad_face_pages(database), 0); });
  const auto life = open_life(catalog);
  ASSERT_EQ(life->people().everyone.size(), 3);
  for (const Person& person : life->people().everyone) {
    EXPECT_EQ(person.seen.cardinality(), 3);
  }
}

TEST_F(ReleasedFormat, EachUpgradesToTheSchemaOfANewLibrary) {
  update();
  const std::string newest = schema_of(library);
  for (const char* dump : {"format-1.sql", "format-2.sql", "format-3.sql", "format-4.sql"}) {
    library = scratch / dump;
    restore(dump);
    const Catalog upgraded(library);
    EXPECT_EQ(schema_of(library), newest) << "Add a migration; never edit a released one";
  }
}

}  // namespace
}  // namespace shoebox::testing
