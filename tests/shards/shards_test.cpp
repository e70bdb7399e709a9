#include <atomic>
#include <fstream>
#include <mutex>
#include <random>
#include <thread>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/files.h"
#include "catalog/catalog.h"
#include "catalog/library_folder.h"
#include "catalog/search/quantised.h"
#include "catalog/sql/database.h"
#include "indexing/shards/merging.h"
#include "indexing/shards/planning.h"
#include "indexing/shards/shard_maker.h"
#include "support/scratch_folder.h"
#include "support/test_folder.h"
#include "support/test_print.h"
#include "support/tiny_face_models.h"

namespace shoebox::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::SizeIs;
using ::testing::StartsWith;
using ::testing::ThrowsMessage;

std::vector<std::string> contents_of(const fs::path& library) {
  sql::Database database(LibraryFolder::find(library).catalog(), sql::Access::write);
  database.run_script(read_file(fs::path(test_folder) / "contents.sql"));
  std::vector<std::string> lines;
  for (auto rows = database.query("SELECT line FROM contents"); rows.next();) {
    lines.emplace_back(rows.bytes(0));
  }
  const Catalog catalog(library);
  const auto snapshot = catalog.snapshot();
  catalog.visit_by_date([&](const ItemRecord& record) {
    const std::size_t digest = std::hash<std::string>()(catalog.thumbnail(record.id).value_or(""));
    lines.push_back(fmt::format("thumbnail of {}: {}", record.path.native(), digest));
  });
  lines.push_back(fmt::format("{} can be searched", snapshot->embedded().cardinality()));
  return lines;
}

/// The model takes a picture's first pixel for its vector, and white for a sign of text.
class Shards : public ::testing::Test {
 protected:
  Shards() {
    write_tiny_face_models(models);
    fs::create_directory_symlink(folder_with_ocr_model() / "ocr", models / "ocr");
    options.models.folder = models;
    options.on_warning = [this](const fs::path&, const std::string& message) {
      warnings.push_back(message);
    };
  }

  void add(const std::string& name, TestPhoto photo = {.taken = "2021-07-14 12:00:00"}) {
    photo.width += ++photos_made;
    write_photo(photos / name, photo);
  }

  void add_four() {
    for (const char* name : {"a.jpg", "b.jpg", "c.jpg", "d.jpg"}) {
      add(name);
    }
  }

  FindPictureModel model_named(const std::string& name) {
    const auto embed = [this](std::span<const std::uint8_t> pixels) {
      ++embedded_here;
      return Embedding{pixels[0] / 255.0F, pixels[1] / 255.0F - 0.9F, pixels[2] / 255.0F};
    };
    const auto embed_phrases = [](std::span<const std::string> phrases) {
      const bool are_written = phrases.front() == "a receipt";
      return std::vector(phrases.size(), Embedding{0, are_written ? 10.0F : 0, 0});
    };
    return [=](const ModelSettings&) {
      return PictureModel{.name = name,
                          .dimensions = 3,
                          .picture_side = 16,
                          .make_embedder = [embed] { return embed; },
                          .embed_phrases = embed_phrases};
    };
  }

  ShardPlan plan() {
    return plan_shards_with(model, find_face_model, library, {photos}, options, shards);
  }

  /// Returns the shards' paths.
  std::vector<fs::path> plan_and_write() {
    ShardMaker maker(model, find_face_model, options);
    std::vector<fs::path> paths = plan().batches;
    for (fs::path& path : paths) {
      maker.write(path);
      path.replace_extension(shard_extension);
    }
    return paths;
  }

  IndexSummary merge() {
    warnings.clear();
    embedded_here = 0;
    ShardMerger merger(shards.folder);
    IndexOptions merging = options;
    merging.head_start = &merger;
    return index_with(model, library, {photos}, merging, find_face_model);
  }

  /// Brings a second library up to date in the usual way, and compares the two.
  IndexSummary expect_same_as_local() {
    warnings.clear();
    const IndexSummary summary = index_with(model, local, {photos}, options, find_face_model);
    EXPECT_EQ(contents_of(library), contents_of(local));
    return summary;
  }

  /// Without changing its size or time, so that only reading it would tell.
  static void spoil(const fs::path& file) {
    const auto modified = fs::last_write_time(file);
    write_file_atomically(file, std::string(fs::file_size(file), '\0'));
    fs::last_write_time(file, modified);
  }

  ScratchFolder scratch;
  fs::path photos = scratch / "photos";
  fs::path library = scratch / "library";
  fs::path local = scratch / "local";
  fs::path models = scratch / "models";
  ShardOptions shards{.folder = scratch / "shards", .files_per_shard = 2};
  IndexOptions options;
  FindPictureModel model = model_named("first pixel");
  std::vector<std::string> warnings;
  std::atomic<int> embedded_here = 0;
  int photos_made = 0;
};

TEST_F(Shards, GiveTheLibraryOfOneProcessWithoutReadingAPhoto) {
  write_photo(photos / "a/alone.png", photo_of_faces({magenta_person}, "2021-07-14 12:00:00"));
  write_photo(photos / "z/both.png",
              photo_of_faces({cyan_person, magenta_person}, "2021-07-14 12:10:00"));
  add("a/paris.jpg", {.taken = "2021-07-14 12:05:00", .position = Position{48.8566, 2.3522}});
  fs::copy(photos / "a/paris.jpg", photos / "z/copy of paris.jpg");
  write_photo(photos / "m/receipt.png", printed_page("TOTAL 12.50"));
  write_video(photos / "m/clip.mp4");
  add("m/live.jpg", {.taken = "2022-01-01 10:00:00", .utc_offset = "+00:00"});
  write_video(photos / "m/live.mov",
              {.colours = {red}, .tags = {{"creation_time", "2022-01-01T10:00:00Z"}}});
  write_file_atomically(photos / "m/no photo.jpg", "words");
  add("m/cut.png");
  fs::resize_file(photos / "m/cut.png", 60);
  // These two start alike and have one size, so they pass for copies until they are read in full.
  add("a/twin.jpg");
  fs::copy(photos / "a/twin.jpg", photos / "z/twin.jpg");
  std::ofstream(photos / "a/twin.jpg", std::ios::app) << std::string(70'000, ' ') << 'a';
  std::ofstream(photos / "z/twin.jpg", std::ios::app) << std::string(70'000, ' ') << 'z';

  EXPECT_THAT(plan_and_write(), SizeIs(::testing::Ge(5)));
  const IndexSummary wanted = index_with(model, local, {photos}, options, find_face_model);
  const std::vector<std::string> local_warnings = warnings;
  for (const auto& entry : fs::recursive_directory_iterator(photos)) {
    if (entry.is_regular_file()) {
      spoil(entry.path());
    }
  }
  const IndexSummary merged = merge();

  const auto contents = contents_of(library);
  EXPECT_EQ(contents, contents_of(local));
  for (const char* kind : {"[\"face\"", "[\"frame\"", "[\"words\""}) {
    EXPECT_THAT(contents, Contains(StartsWith(kind)));
  }
  EXPECT_THAT(warnings, ::testing::UnorderedElementsAreArray(local_warnings));
  EXPECT_EQ(std::tie(merged.added, merged.duplicates, merged.unreadable, merged.embedded),
            std::tie(wanted.added, wanted.duplicates, wanted.unreadable, wanted.embedded));
  EXPECT_EQ(merged.duplicates, 1);

  EXPECT_THAT(plan().batches, IsEmpty());
  EXPECT_EQ(merge().embedded, 0);
  EXPECT_EQ(contents_of(library), contents);
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Shards, TurnACopyAsItsBestSidecarSays) {
  add("a/photo.jpg");
  fs::create_directory(photos / "zzz");
  fs::copy(photos / "a/photo.jpg", photos / "zzz/photo.jpg");
  write_file_atomically(photos / "zzz/photo.jpg.xmp", R"(<x:xmpmeta xmlns:x="adobe:ns:meta/">
    <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <rdf:Description xmlns:tiff="http://ns.adobe.com/tiff/1.0/" tiff:Orientation="3"
      xmlns:exif="http://ns.adobe.com/exif/1.0/" exif:GPSLatitude="48,51.4N"
      exif:GPSLongitude="2,21.1E"/></rdf:RDF></x:xmpmeta>)");
  shards.files_per_shard = 1;
  EXPECT_THAT(plan_and_write(), SizeIs(2));
  EXPECT_EQ(merge().total, 1);
  EXPECT_EQ(embedded_here, 0);
  EXPECT_THAT(contents_of(library), Contains(AllOf(StartsWith("[\"item\""), HasSubstr("zzz"))));
  expect_same_as_local();
}

TEST_F(Shards, KeepPairsInOneBatch) {
  for (const char* name : {"a.jpg", "b.JPG", "b.dng", "c.jpg", "d.heic", "d.mov", "e.jpg"}) {
    fs::create_directories(photos);
    write_file_atomically(photos / name, name);
  }
  std::vector<std::size_t> sizes;
  for (const fs::path& batch : plan().batches) {
    sizes.push_back(read_batch(batch).files.size());
  }
  EXPECT_THAT(sizes, ElementsAre(3, 3, 1));
}

TEST_F(Shards, FollowChangesToAnExistingLibrary) {
  add_four();
  plan_and_write();
  merge();
  expect_same_as_local();

  add("b.jpg", {.colours = {green}, .taken = "2021-07-14 12:00:00"});
  add("new.jpg");
  fs::remove(photos / "c.jpg");
  fs::rename(photos / "d.jpg", photos / "moved.jpg");
  EXPECT_EQ(plan().files, 3);
  plan_and_write();
  const IndexSummary summary = merge();
  EXPECT_EQ(std::tuple(summary.added, summary.changed, summary.moved, summary.removed),
            std::tuple(1, 1, 1, 1));
  EXPECT_EQ(embedded_here, 0);
  EXPECT_THAT(warnings, IsEmpty());
  expect_same_as_local();
}

TEST_F(Shards, MakeUpForSkippedPasses) {
  write_photo(photos / "face.png", photo_of_faces({magenta_person}, "2021-07-14 12:00:00"));
  write_photo(photos / "receipt.png", printed_page("TOTAL 12.50"));
  options.skips_faces = options.skips_ocr = true;
  plan_and_write();
  merge();
  EXPECT_THAT(contents_of(library), Not(Contains(StartsWith("[\"face\""))));
  EXPECT_EQ(plan().files, 0);

  options.skips_faces = options.skips_ocr = false;
  EXPECT_EQ(plan().files, 2);
  plan_and_write();
  index_with(model, local, {photos}, options, find_face_model);
  spoil(photos / "face.png");
  spoil(photos / "receipt.png");
  merge();
  EXPECT_EQ(contents_of(library), contents_of(local));
}

TEST_F(Shards, AreNotWrittenAgainAfterAnInterruptedJob) {
  add_four();
  const fs::path first = plan().batches.front();
  ShardMaker maker(model, find_face_model, options);
  EXPECT_EQ(maker.write(first), 2);
  EXPECT_EQ(maker.write(first), 2);
  EXPECT_EQ(embedded_here, 2);

  const ShardPlan rest = plan();
  EXPECT_EQ(std::tuple(rest.files, rest.files_in_shards), std::tuple(2, 2));
  const std::stop_source stopper;
  stopper.request_stop();
  EXPECT_EQ(maker.write(rest.batches.front(), stopper.get_token()), 0);
  EXPECT_EQ(plan().files, 2);

  merge();
  EXPECT_EQ(embedded_here, 2);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("2 files that no shard holds will be read")));
  expect_same_as_local();
}

TEST_F(Shards, FinishAMergeThatWasStopped) {
  add_four();
  plan_and_write();
  std::stop_source stopper;
  options.stop = stopper.get_token();
  options.on_progress = [&](IndexPhase phase, std::int64_t, std::int64_t) {
    if (phase == IndexPhase::reading_pictures) {
      stopper.request_stop();
    }
    // Or else the report of the first shard would follow too closely, and be left out.
    std::this_thread::sleep_for(std::chrono::milliseconds(110));
  };
  const IndexSummary stopped = merge();
  EXPECT_TRUE(stopped.was_stopped);
  EXPECT_EQ(stopped.embedded, 2);

  options.stop = {};
  EXPECT_EQ(plan().files_in_shards, 2);
  EXPECT_EQ(merge().embedded, 2);
  EXPECT_EQ(embedded_here, 0);
  expect_same_as_local();
}

TEST_F(Shards, AreNotTrustedForAFileThatHasChanged) {
  add_four();
  plan_and_write();
  add("c.jpg", {.colours = {blue}});
  merge();
  EXPECT_EQ(embedded_here, 1);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("1 file that changed after")));
  expect_same_as_local();
}

TEST_F(Shards, LoseNothingWhenOneIsSpoilt) {
  add_four();
  const fs::path shard = plan_and_write().front();
  index_with(model, local, {photos}, options, find_face_model);
  const std::string whole = read_file(shard);
  const auto flipped = [&](std::size_t place) {
    std::string bytes = whole;
    bytes[place] ^= 2;
    return bytes;
  };
  constexpr std::size_t version = 14;
  for (const auto& [bytes, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "is cut short"},
           {whole.substr(0, whole.size() - 1), "is cut short"},
           {flipped(0), "was not written by Shoebox"},
           {flipped(version), "has format 3, where this release reads 1"},
           {flipped(version + 15), "is damaged"},
           {flipped(version + 40), "is damaged"},
           {flipped(whole.size() - 1), "is damaged"}}) {
    SCOPED_TRACE(message);
    fs::remove_all(library);
    write_file_atomically(shard, bytes);
    merge();
    EXPECT_THAT(warnings, Contains(AllOf(HasSubstr(shard), HasSubstr(message))).Times(1));
    EXPECT_EQ(embedded_here, 2);
    EXPECT_EQ(contents_of(library), contents_of(local));
  }
}

TEST_F(Shards, OfAnotherModelAreLeftOut) {
  add_four();
  plan_and_write();
  model = model_named("other");
  merge();
  EXPECT_EQ(embedded_here, 4);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("first pixel made 2 shards, but other is in use")));
  expect_same_as_local();

  model = model_named("third");
  EXPECT_EQ(plan().files, 4);
  EXPECT_EQ(Catalog(library).snapshot()->embedding_model(), "other");
  plan_and_write();
  EXPECT_EQ(merge().embedded, 4);
  EXPECT_EQ(embedded_here, 0);
  expect_same_as_local();
}

TEST_F(Shards, KeepTheirVectorsUnderAnotherFaceModel) {
  write_photo(photos / "face.png", photo_of_faces({magenta_person}, "2021-07-14 12:00:00"));
  plan_and_write();
  write_tiny_face_models(models, 0.7);
  merge();
  EXPECT_EQ(embedded_here, 0);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("made 1 shard")));
  expect_same_as_local();
}

TEST_F(Shards, AreRefusedByAComputerThatIsSetUpWrongly) {
  add_four();
  const fs::path batch = plan().batches.front();
  EXPECT_THAT(
      [&] { ShardMaker(model_named("other"), find_face_model, options).write(batch); },
      ThrowsMessage<Error>(HasSubstr("the model first pixel, but this computer has other")));
  EXPECT_THAT([&] { ShardMaker(model, {}, options).write(batch); },
              ThrowsMessage<Error>(HasSubstr("has none for that job")));
  fs::rename(photos, scratch / "unmounted");
  EXPECT_THAT([&] { ShardMaker(model, find_face_model, options).write(batch); },
              ThrowsMessage<Error>(HasSubstr("Mount the photos at the same path")));
  EXPECT_THAT(files_ending_in(shards.folder, shard_extension), IsEmpty());
}

TEST_F(Shards, RefuseMistakesWithoutMakingALibrary) {
  EXPECT_THAT([&] { plan(); }, ThrowsMessage<Error>(HasSubstr("photos")));
  add("a.jpg");
  EXPECT_THAT([&] { merge(); }, ThrowsMessage<Error>(HasSubstr("shards")));
  shards.files_per_shard = 0;
  EXPECT_THAT([&] { plan(); }, ThrowsMessage<Error>(HasSubstr("from 1 to 4096")));
  EXPECT_FALSE(fs::exists(library));
}

TEST(ShardVectors, AreStoredAgainWithoutAnyChange) {
  std::mt19937 random(12);
  std::normal_distribution<float> normal;
  for (int trial = 0; trial < 5000; ++trial) {
    std::vector<float> vector(8);
    std::ranges::generate(vector, [&] { return normal(random); });
    const auto first = quantise_for_storage(vector);
    const ShardVector kept{first.scale, {first.values.begin(), first.values.end()}};
    const auto second = quantise_for_storage(kept.values());
    ASSERT_EQ(std::tie(first.scale, first.values), std::tie(second.scale, second.values)) << trial;
  }
}

}  // namespace
}  // namespace shoebox::testing
