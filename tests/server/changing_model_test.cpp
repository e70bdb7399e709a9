#include <csignal>

#include <gmock/gmock.h>

#include "server/served.h"
#include "shoebox/shards.h"
#include "support/scoped_variables.h"
#include "support/test_photos.h"
#include "support/tiny_clip.h"
#include "support/tiny_face_models.h"

namespace shoebox::testing {
namespace {

using nlohmann::json;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::ThrowsMessage;

/// A library indexed with the model in `first`, and its owner's work. `second` has other vectors.
class ChangingModel : public ::testing::Test {
 protected:
  void SetUp() override {
    variables.set("XDG_CACHE_HOME", home / "cache");
    variables.set("SHOEBOX_SETTINGS", home / "settings.toml");
    variables.set("SHOEBOX_MODELS", std::nullopt);
    variables.set("HF_HUB_OFFLINE", "1");
    write_tiny_immich_clip(home / "first");
    write_tiny_optimum_clip(home / "second");
    write_tiny_face_models(home / "first");
    write_tiny_face_models(home / "second");

    write_photo(home / "photos/red.jpg", {.colours = {red}, .taken = "2020-01-01 12:00:00"});
    write_photo(home / "photos/green.jpg", {.colours = {green}, .taken = "2020-02-01 12:00:00"});
    write_photo(home / "photos/face.png", photo_of_faces({magenta_person}, "2020-03-01 12:00:00"));
    write_photo(home / "rusty.jpg", {.width = 200, .colours = {red}});
    write_photo(home / "maya.png", {.width = 384, .height = 288, .colours = {magenta_person}});
    succeed({"settings", "set", "models.folder", home / "first"});
    succeed({"index", home / "photos", "--skip", "ocr"});
    succeed({"people", "add", "Rusty", home / "rusty.jpg", "--kind", "pet"});
    succeed({"people", "add", "Maya", home / "maya.png"});
    succeed({"albums", "create", "Lawns", home / "photos/green.jpg"});
    succeed({"fix", home / "photos/green.jpg", "--date", "1987-08-15"});
    expect_all_is_found();
  }

  Outcome succeed(const Arguments& arguments) const {
    Outcome outcome = run(library, arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.messages;
    return outcome;
  }

  [[nodiscard]] json search(const std::string& text) const {
    return run(library, {"--json", "search", "--rank", "1", text}).objects().at(0);
  }

  /// Empty until a new model has seen a picture.
  [[nodiscard]] std::string model_of_library() const {
    const json model = succeed({"--json", "status"}).objects().at(0)["model"];
    return model.is_null() ? "" : model.get<std::string>();
  }

  void expect_all_is_found() const {
    EXPECT_THAT(names_in(search("Rusty")["matches"]), ElementsAre("red.jpg"));
    EXPECT_THAT(names_in(search("Maya")["matches"]), ElementsAre("face.png"));
    EXPECT_THAT(names_in(search("Lawns")["matches"]), ElementsAre("green.jpg"));
    EXPECT_THAT(names_in(search("in 1987")["matches"]), ElementsAre("green.jpg"));
    EXPECT_THAT(names_in(search("green")["ranked"]), ElementsAre("green.jpg"));
  }

  ScratchFolder home;
  const std::filesystem::path library = home / "library";
  ScopedVariables variables;
};

TEST_F(ChangingModel, IndexingKeepsTheUsersWorkAndSaysWhatWasSearched) {
  const std::string first = model_of_library();
  write_photo(home / "drive/blue.jpg", {.colours = {blue}, .taken = "2020-04-01 12:00:00"});
  succeed({"index", home / "drive", "--skip", "ocr"});
  std::filesystem::rename(home / "drive", home / "unplugged");

  succeed({"settings", "set", "models.folder", home / "second"});
  EXPECT_THAT(run(library, {"search", "green"}).messages, HasSubstr("was indexed with"));
  EXPECT_THAT(succeed({"index", "--skip", "ocr"}).messages, HasSubstr("The model has changed"));
  EXPECT_NE(model_of_library(), first);
  EXPECT_EQ(succeed({"--json", "models"}).objects().at(0)["name"], model_of_library());
  expect_all_is_found();
  EXPECT_THAT(search("blue")["notes"].dump(), HasSubstr("3 of 4 photos"));

  std::filesystem::rename(home / "unplugged", home / "drive");
  EXPECT_THAT(succeed({"index", "--skip", "ocr"}).messages, Not(HasSubstr("model")));
  EXPECT_THAT(names_in(search("blue")["ranked"]), ElementsAre("blue.jpg"));
  EXPECT_THAT(search("blue")["notes"].dump(), Not(HasSubstr("Searched the pictures")));

  succeed({"settings", "set", "models.folder", home / "first"});
  succeed({"index", "--skip", "ocr"});
  EXPECT_EQ(model_of_library(), first);
  expect_all_is_found();
}

TEST_F(ChangingModel, AModelThatCannotRunLeavesTheLibraryAsItWas) {
  write_file_atomically(home / "second/embedding/onnx/vision_model.onnx", "cut short");
  const Outcome refused = run(library, {"--models", home / "second", "index", "--skip", "ocr"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.messages, HasSubstr("vision_model.onnx"));
  EXPECT_THAT(run(library, {"--models", home / "second", "models"}).messages,
              HasSubstr("vision_model.onnx"));
  EXPECT_THAT(run(library, {"--models", home / "unplugged", "index", "--skip", "ocr"}).messages,
              HasSubstr("Connect its drive"));

  const auto plan_with = [&](const char* models) {
    Library opened({.folder = library, .models = home / models});
    plan_shards(opened, {}, {.folder = home / "shards", .skipped = {.ocr = true}});
  };
  EXPECT_THAT([&] { plan_with("second"); }, ThrowsMessage<Error>(HasSubstr("vision_model.onnx")));
  EXPECT_THAT([&] { plan_with("unplugged"); }, ThrowsMessage<Error>(HasSubstr("its drive")));
  expect_all_is_found();
}

TEST_F(ChangingModel, ShardsChangeItOnlyWhenTheyAreMerged) {
  const std::string first = model_of_library();
  std::string warnings;
  const LibraryOptions options{.folder = library,
                               .models = home / "second",
                               .on_warning = [&](const std::string& line) { warnings += line; }};
  const ShardOptions shards{.folder = home / "shards", .skipped = {.ocr = true}};
  Library opened(options);
  for (const std::filesystem::path& batch : plan_shards(opened, {}, shards).batches) {
    ShardWriter(options).write(batch);
  }
  EXPECT_EQ(model_of_library(), first);
  expect_all_is_found();

  EXPECT_EQ(merge_shards(opened, {}, shards).pictures_from_shards, 3);
  EXPECT_THAT(warnings, HasSubstr("The model has changed"));
  succeed({"settings", "set", "models.folder", home / "second"});
  expect_all_is_found();
}

TEST_F(ChangingModel, AServerFollowsTheSettings) {
  const std::string first = model_of_library();
  Served server(library, {"--skip", "ocr"});
  const auto is_watching = [&] {
    return server.get("/api/server").json()["indexing"]["state"] == "watching";
  };
  const auto finds = [&](const std::string& text, const std::string& name) {
    const json result = server.get("/api/search?rank=1&q=" + text).json();
    return result.contains("ranked") && names_in(result["ranked"]) == Arguments{name};
  };
  ASSERT_TRUE(eventually(is_watching));
  EXPECT_TRUE(finds("red", "red.jpg"));

  succeed({"settings", "set", "models.folder", home / "second"});
  ASSERT_TRUE(eventually([&] { return model_of_library() != first && finds("red", "red.jpg"); }));
  ASSERT_TRUE(eventually([&] { return finds("green", "green.jpg") && is_watching(); }));
  expect_all_is_found();
  EXPECT_EQ(server.stop(SIGINT).status, 0);
}

}  // namespace
}  // namespace shoebox::testing
