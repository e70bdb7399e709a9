// What a run does when files come, go, move and change.
#include <fstream>
#include <random>

#include <fmt/format.h>

#include "base/files.h"
#include "indexing/indexed_folder.h"

namespace shoebox::testing {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Changes = IndexedFolder;

void write_sidecar(const fs::path& path, const std::string& attributes) {
  std::ofstream(path) << R"(<x:xmpmeta xmlns:x="adobe:ns:meta/">
    <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <rdf:Description xmlns:exif="http://ns.adobe.com/exif/1.0/"
      xmlns:tiff="http://ns.adobe.com/tiff/1.0/" )"
                      << attributes << "/></rdf:RDF></x:xmpmeta>";
}

TEST_F(Changes, AFirstRunStoresEverythingAndASecondDoesNothing) {
  add("b.jpg", {.colours = {blue},
                .taken = "2021-07-14 12:30:00",
                .position = paris,
                .tags = {{"Xmp.dc.description", "Robert'); DROP TABLE items"}}});
  add("a.jpg", {.taken = "2021-07-14 12:00:00"});
  add("caf\xe9/c.jpg", {.taken = "2021-07-14 13:00:00"});
  add("undated.png", {});
  EXPECT_EQ(update(), "4 added, 4 embedded");
  EXPECT_EQ(names(), "a.jpg b.jpg caf\xe9/c.jpg undated.png");
  EXPECT_EQ(record_of("b.jpg").caption, "Robert'); DROP TABLE items");
  EXPECT_EQ(record_of("b.jpg").height, 120);
  EXPECT_FALSE(record_of("a.jpg").moment.position);

  const Catalog catalog(library);
  const auto snapshot = catalog.snapshot();
  EXPECT_TRUE(snapshot->moment(*snapshot->row_of(id_of("a.jpg"))).position_is_estimated);
  EXPECT_NEAR(snapshot->embedding(*snapshot->row_of(id_of("b.jpg")))[2], blue.blue, 5);
  EXPECT_TRUE(catalog.thumbnail(id_of("b.jpg"))->starts_with("\xff\xd8"));
  const LibraryStatus status = catalog.status();
  EXPECT_EQ(std::tuple(status.items, status.with_date, status.with_position,
                       status.with_estimated_position, status.embedded, status.events),
            std::tuple(4, 3, 1, 2, 4, 1));
  EXPECT_EQ(*status.latest - *status.earliest, 1h);
  EXPECT_EQ(status.embedding_model, model_name);

  EXPECT_EQ(update(), "4 unchanged");
  EXPECT_EQ(phases, std::vector{IndexPhase::scanning});
  EXPECT_EQ(embedders_made, 0);
  EXPECT_EQ(catalog.snapshot(), snapshot);
}

TEST_F(Changes, DeletedFilesLeaveAndTheirIdsAreNotUsedAgain) {
  add("a.jpg");
  add("old/b.jpg");
  update();
  const ItemId deleted = id_of("old/b.jpg");
  fs::remove_all(photos / "old");
  EXPECT_EQ(update(), "1 removed, 1 unchanged");
  EXPECT_FALSE(Catalog(library).thumbnail(deleted));
  add("old/b.jpg");
  update();
  EXPECT_GT(id_of("old/b.jpg"), deleted);
}

TEST_F(Changes, MovedSwappedAndTouchedFilesAreNotDecodedAgain) {
  for (const char* name : {"a.jpg", "b.jpg", "c.jpg", "d.jpg"}) {
    add(name);
  }
  update();
  const std::vector before{id_of("a.jpg"), id_of("b.jpg"), id_of("c.jpg"), id_of("d.jpg")};
  fs::create_directory(photos / "sorted");
  fs::rename(photos / "a.jpg", photos / "sorted/first.jpg");
  fs::rename(photos / "b.jpg", photos / "spare");
  fs::rename(photos / "c.jpg", photos / "b.jpg");
  fs::rename(photos / "spare", photos / "c.jpg");
  for (const char* name : {"b.jpg", "d.jpg"}) {
    fs::last_write_time(photos / name, fs::last_write_time(photos / name) - 1h);
  }
  EXPECT_EQ(update(), "1 changed, 3 moved");
  EXPECT_EQ(
      (std::vector{id_of("sorted/first.jpg"), id_of("c.jpg"), id_of("b.jpg"), id_of("d.jpg")}),
      before);
}

TEST_F(Changes, ANewFileDoesNotTakeTheIdOfOneThatMadeRoomForIt) {
  add("a/scan.png", {});
  update();
  const ItemId first = id_of("a/scan.png");
  fs::rename(photos / "a", photos / "z");
  add("a/scan.png", {});
  EXPECT_EQ(update(), "1 added, 1 moved, 1 embedded");
  EXPECT_EQ(id_of("z/scan.png"), first);
}

TEST_F(Changes, AnEditedFileKeepsItsIdButAnotherPhotoInItsPlaceDoesNot) {
  add("a.jpg");
  update();
  const ItemId original = id_of("a.jpg");
  add("a.jpg", {.colours = {green}, .taken = "2021-07-14 12:00:00"});
  EXPECT_EQ(update(), "1 changed, 1 embedded");
  EXPECT_EQ(id_of("a.jpg"), original);
  EXPECT_EQ(contents(), contents_afresh());

  add("a.jpg", {.taken = "2009-01-01 09:00:00"});
  EXPECT_EQ(update(), "1 added, 1 removed, 1 embedded");
}

TEST_F(Changes, ASidecarIsDecodedAgainOnlyWhenItTurnsThePicture) {
  add("a.jpg");
  update();
  write_sidecar(photos / "a.jpg.xmp", R"(exif:DateTimeOriginal="1999-12-31T23:00:00")");
  EXPECT_EQ(update(), "1 changed");
  EXPECT_EQ(record_of("a.jpg").moment.local, std::chrono::local_days(1999y / 12 / 31) + 23h);
  write_sidecar(photos / "a.jpg.xmp", R"(tiff:Orientation="3")");
  EXPECT_EQ(update(), "1 changed, 1 embedded");
  EXPECT_EQ(contents(), contents_afresh());
}

TEST_F(Changes, CopiesAreOneItemShownByTheBestThatIsThere) {
  add("x.png", {});
  fs::copy(photos / "x.png", photos / "trip 2019-02-01.png");
  fs::copy(photos / "x.png", photos / "x copy.png");
  EXPECT_EQ(update(), "1 added, 2 duplicates, 1 embedded");
  EXPECT_EQ(names(), "trip 2019-02-01.png");
  const ItemId item = id_of("x copy.png");

  fs::remove(photos / "trip 2019-02-01.png");
  EXPECT_EQ(names(), "x.png");
  EXPECT_EQ(update(), "1 unchanged");

  add("x.png", {});
  EXPECT_EQ(update(), "1 added, 1 changed, 1 embedded");
  EXPECT_EQ(id_of("x copy.png"), item);
}

TEST_F(Changes, SeveralCopiesMayChangeOrGoAtOnce) {
  add("stays.jpg");
  add("a.jpg", {.taken = "2021-07-14 12:00:00", .position = paris});
  fs::copy(photos / "a.jpg", photos / "b.jpg");
  update();
  const ItemId item = id_of("a.jpg");
  add("a.jpg", {.taken = "2021-07-14 12:00:00", .position = tokyo});
  fs::copy(photos / "a.jpg", photos / "b.jpg", fs::copy_options::overwrite_existing);
  update();
  EXPECT_EQ(id_of("b.jpg"), item);
  fs::remove(photos / "a.jpg");
  fs::remove(photos / "b.jpg");
  EXPECT_EQ(update(), "1 removed, 1 unchanged");
}

TEST_F(Changes, FilesThatDifferOnlyFarInAreNotCopies) {
  add("a.jpg");
  const std::string start = read_file(photos / "a.jpg") + std::string(100'000, ' ');
  std::ofstream(photos / "a.jpg") << start << 'a';
  std::ofstream(photos / "b.jpg") << start << 'b';
  std::ofstream(photos / "c.jpg") << start << 'b';
  EXPECT_EQ(update(), "2 added, 1 duplicates, 2 embedded");
  EXPECT_EQ(id_of("b.jpg"), id_of("c.jpg"));

  const ItemId item = id_of("a.jpg");
  std::ofstream(photos / "a.jpg") << start << 'z';
  EXPECT_EQ(update(), "1 changed, 1 unchanged, 1 embedded");
  EXPECT_EQ(id_of("a.jpg"), item);
}

TEST_F(Changes, AVideoJoinsItsStillAndStandsAloneWithoutIt) {
  write_video(photos / "IMG_1.mov", {.tags = {{"creation_time", "2021-07-14T12:00:01Z"}}});
  EXPECT_EQ(update(), "1 added, 1 embedded");
  add("IMG_1.jpg", {.taken = "2021-07-14 12:00:00", .utc_offset = "+00:00"});
  update();
  EXPECT_EQ(names(), "IMG_1.jpg");
  EXPECT_EQ(id_of("IMG_1.mov"), id_of("IMG_1.jpg"));
  fs::remove(photos / "IMG_1.jpg");
  update();
  EXPECT_EQ(record_of("IMG_1.mov").kind, MediaKind::video);
}

TEST_F(Changes, AGuessedOffsetFollowsNeighboursInOtherFolders) {
  add("camera/a.jpg");
  update();
  const auto at_home = record_of("camera/a.jpg").moment.utc_offset;
  add("phone/b.jpg", {.taken = "2021-07-14 18:00:00", .utc_offset = "+05:45"});
  update();
  EXPECT_EQ(record_of("camera/a.jpg").moment.utc_offset, 5h + 45min);
  fs::remove_all(photos / "phone");
  update();
  EXPECT_EQ(record_of("camera/a.jpg").moment.utc_offset, at_home);
}

TEST_F(Changes, RootsMayOverlapAndAreUpdatedApart) {
  add("one/inner/a.jpg");
  add("one more/b.jpg");
  add("one more/c.jpg");
  EXPECT_EQ(update({photos / "one/inner", photos / "one/", photos / "one", photos / "one more"}),
            "3 added, 3 embedded");
  EXPECT_EQ(Catalog(library).status().roots.size(), 2);
  fs::remove(photos / "one more/b.jpg");
  EXPECT_EQ(update({photos / "one"}), "3 unchanged");
  EXPECT_EQ(update({photos / "one more"}), "1 removed, 2 unchanged");
}

TEST_F(Changes, ARenamedRootIsForgottenEvenWhenTheRunIsStopped) {
  add("old/a.jpg");
  add("old/inner/b.jpg");
  update({photos / "old/inner"});
  update({photos / "old"});
  const ItemId item = id_of("old/a.jpg");
  fs::rename(photos / "old", photos / "new");

  std::stop_source source;
  options.stop = source.get_token();
  options.on_progress = [&](IndexPhase phase, std::int64_t done, std::int64_t) {
    if (phase == IndexPhase::reading_headers && done == 2) {
      source.request_stop();
    }
  };
  EXPECT_TRUE(update({photos / "new"}).ends_with("1 stop"));
  options.stop = {};
  update({photos / "new"});
  EXPECT_EQ(id_of("new/a.jpg"), item);
  EXPECT_EQ(Catalog(library).status().roots.size(), 1);
  fs::remove(photos / "new/a.jpg");
  EXPECT_EQ(update({photos / "new"}), "1 removed, 1 unchanged");
}

TEST_F(Changes, AnUnpluggedRootIsNotForgottenForItsCopies) {
  const auto copy_home = [this](const std::string& name) {
    fs::copy(photos / "drive" / name, photos / "home" / name);
    fs::last_write_time(photos / "home" / name, fs::last_write_time(photos / "drive" / name));
  };
  for (const char* name : {"drive/a.jpg", "drive/b.jpg", "drive/c.jpg", "home/d.jpg"}) {
    add(name);
  }
  copy_home("a.jpg");
  copy_home("b.jpg");
  update({photos / "drive", photos / "home"});
  copy_home("c.jpg");
  fs::rename(photos / "drive", scratch / "unplugged");
  EXPECT_EQ(update({photos / "home"}), "4 unchanged, 1 duplicates");
  EXPECT_EQ(id_of("drive/c.jpg"), id_of("home/c.jpg"));
}

TEST_F(Changes, ARootHasOnePathWhicheverLinksLeadToIt) {
  add("inner/a.jpg");
  fs::create_directory_symlink(photos, scratch / "link");
  update({scratch / "link"});
  add("inner/b.jpg");
  EXPECT_EQ(update({photos / "inner"}), "1 added, 1 unchanged, 1 embedded");
  EXPECT_EQ(update({photos}), "2 unchanged");
  EXPECT_EQ(names(), "../link/inner/a.jpg ../link/inner/b.jpg");
}

TEST_F(Changes, WhatAScanWouldSkipStaysOnceItIsNamed) {
  add("a.jpg");
  add(".hidden/inner/b.jpg");
  add(".c.jpg");
  update();
  EXPECT_EQ(update({photos / ".hidden/inner", photos / ".c.jpg"}),
            "2 added, 1 unchanged, 2 embedded");
  EXPECT_EQ(update(), "3 unchanged");
}

TEST_F(Changes, TheLibraryIsNotScanned) {
  library = photos / "library";
  add("a.jpg");
  update();
  add("library/b.jpg");
  EXPECT_EQ(update(), "1 unchanged");
}

TEST_F(Changes, AnotherModelEmbedsEveryRootAgain) {
  add("one/a.jpg");
  add("two/b.jpg");
  update({photos / "one", photos / "two"});
  model_name = "a better one";
  EXPECT_EQ(update({photos / "one"}), "2 unchanged, 2 embedded");
  EXPECT_EQ(Catalog(library).status().embedding_model, "a better one");
  EXPECT_EQ(Catalog(library).status().embedded, 2);
}

TEST_F(Changes, ManySmallRunsEqualOneLargeRun) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  const auto any_name = [&] { return fmt::format("{}/{}.jpg", random() % 3, random() % 6); };
  const std::vector<std::optional<Position>> positions{{}, {}, {}, paris, tokyo};
  for (const char* folder : {"0", "1", "2"}) {
    add(fmt::format("{}/always.jpg", folder),
        {.taken = fmt::format("200{}-01-01 12:00:00", folder)});
  }
  for (int round = 0; round < 6; ++round) {
    for (int change = 0; change < 8; ++change) {
      const std::string name = any_name();
      const fs::path other = photos / any_name();
      const auto choice = random() % 5;
      if (choice < 2 || !fs::exists(photos / name) || other == photos / name) {
        add(name, {.taken = fmt::format("2021-07-1{} {}:{:02}:00", random() % 2 * 2,
                                        10 + random() % 6, random() % 60),
                   .position = positions[random() % positions.size()]});
      } else if (choice == 2) {
        fs::remove(photos / name);
      } else if (choice == 3) {
        fs::rename(photos / name, other);
      } else {
        fs::copy(photos / name, other, fs::copy_options::overwrite_existing);
      }
    }
    update();
    ASSERT_EQ(contents(), contents_afresh()) << "in round " << round;
  }
}

}  // namespace
}  // namespace shoebox::testing
