#include "life/stored_life.h"

#include <fstream>

#include <gmock/gmock.h>

#include "catalog/made_up_library.h"
#include "catalog/sql/database.h"
#include "life/collections/marks.h"
#include "life/saved_parts.h"
#include "life/story/amendments.h"
#include "support/scratch_folder.h"

namespace shoebox {
namespace {

using namespace std::chrono_literals;

struct StoryIndex {
  static constexpr Basis basis = Basis::story;
  bool is_filled = false;
};

/// Forty weeks at home with one trip. Its ids are so high that it counts as large.
class LargeLife : public ::testing::Test {
 protected:
  LargeLife() {
    testing::MadeUpLibrary library(folder.path());
    library.put("undated.jpg");
    sql::Database(folder.path() / "catalog.sqlite", sql::Access::write)
        .run("UPDATE sqlite_sequence SET seq = 9000 WHERE name = 'items'");
    for (int day = 0; day < 280; day += day >= 98 && day < 102 ? 1 : 7) {
      library.put(std::to_string(day) + ".jpg", moment_on(day), {.camera = "Leica", .rating = 2});
    }
    library.writer().publish();
  }

  static Moment moment_on(int day) {
    const bool is_away = day > 98 && day <= 102;
    return {.local = std::chrono::local_days{2020y / 1 / 6} + std::chrono::days(day) + 12h,
            .precision = TimePrecision::second,
            .position = is_away ? Position{38.72, -9.14} : Position{45.76, 4.84}};
  }

  static auto contents_of(const Story& story) {
    std::vector<std::vector<Row>> episodes;
    for (const Episodes* kind : {&story.bursts, &story.events, &story.visits, &story.trips}) {
      for (const Episode& episode : kind->all) {
        episodes.push_back(episode.rows);
      }
      episodes.emplace_back();
    }
    const Home& home = story.homes.at(0);
    return std::tuple(episodes, story.at_home, home.position, home.first_day, home.last_day);
  }

  [[nodiscard]] std::vector<std::filesystem::path> saved_files() const {
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path() / "search")) {
      if (entry.path().filename().native().starts_with("derived-")) {
        files.push_back(entry.path());
      }
    }
    return files;
  }

  testing::ScratchFolder folder;
};

TEST_F(LargeLife, ItsStoryIsTheSameWhenMadeReadOrMadeAgainAfterDamage) {
  const Catalog catalog(folder.path());
  const Story expected = derive_story(*catalog.snapshot(), {});
  ASSERT_EQ(expected.trips.all.size(), 1);

  EXPECT_TRUE(contents_of(open_life(catalog)->story()) == contents_of(expected));
  const std::filesystem::path file = saved_files().at(0);
  std::filesystem::last_write_time(file, {});
  EXPECT_TRUE(contents_of(open_life(catalog)->story()) == contents_of(expected));
  EXPECT_EQ(std::filesystem::last_write_time(file), std::filesystem::file_time_type{});

  std::fstream(file, std::ios::in | std::ios::out).seekp(-40, std::ios::end) << "damage";
  EXPECT_TRUE(contents_of(open_life(catalog)->story()) == contents_of(expected));
}

TEST_F(LargeLife, SavedPartsLastUntilTheLibraryChanges) {
  const Catalog catalog(folder.path());
  EXPECT_FALSE(open_life(catalog)->traits().by_rating.contains(5));
  StoredLife life(catalog, "");
  EXPECT_EQ(life.traits().by_camera.at("Leica").cardinality(),
            life.snapshot().all().cardinality() - 1);
  testing::MadeUpLibrary(folder.path()).writer().tidy();
  EXPECT_EQ(saved_files().size(), 1);
  {
    // Nothing but its rating is new.
    testing::MadeUpLibrary library(folder.path());
    library.put("0.jpg", moment_on(0), {.camera = "Leica", .rating = 5});
    library.writer().publish();
  }
  EXPECT_THAT(saved_files(), ::testing::IsEmpty());
  EXPECT_EQ(life.follow(), StoredLife::Change::photos);
  EXPECT_TRUE(life.traits().by_rating.contains(5));
}

TEST_F(LargeLife, AnEditIsSeenAtOnceAndDropsOnlyWhatItConcerns) {
  const testing::MadeUpLibrary indexer_at_work(folder.path());
  const Catalog catalog(folder.path());
  StoredLife life(catalog, "");
  Notebook notebook(folder.path());
  const Row row = life.story().trips.all.at(0).rows.front();
  const ItemId item = life.snapshot().item(row);
  life.kept<StoryIndex>().is_filled = true;

  notebook.apply({.put = {favourite_mark(item, true)}});
  EXPECT_EQ(life.follow(), StoredLife::Change::notes);
  EXPECT_TRUE(life.traits().favourites.contains(row));
  EXPECT_TRUE(life.kept<StoryIndex>().is_filled);

  notebook.apply(
      Amender(EpisodeKind::trip, life.story(), life.snapshot(), {}).rename(row, "Tiles"));
  life.follow();
  EXPECT_EQ(life.story().trips.all.at(0).given_title, "Tiles");
  EXPECT_FALSE(life.kept<StoryIndex>().is_filled);

  notebook.apply({.put = {hidden_mark(item)}});
  EXPECT_EQ(life.follow(), StoredLife::Change::photos);
  EXPECT_FALSE(life.story().trips.index_of(row));
  EXPECT_FALSE(life.traits().by_camera.at("Leica").contains(row));

  notebook.undo();
  life.follow();
  EXPECT_TRUE(life.story().trips.index_of(row));
  EXPECT_EQ(life.follow(), StoredLife::Change::none);
}

}  // namespace
}  // namespace shoebox
