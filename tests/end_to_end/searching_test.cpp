#include <gmock/gmock.h>

#include "end_to_end/program.h"
#include "support/scoped_variables.h"
#include "support/test_photos.h"

namespace shoebox::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::UnorderedElementsAre;

constexpr Position valencia{39.4699, -0.3763};
constexpr Position lyon{45.7640, 4.8357};

TestPhoto sample(const std::string& name, const std::string& taken,
                 std::optional<Position> position) {
  return {.width = 480,
          .height = 360,
          .source = std::filesystem::path(SHOEBOX_SAMPLES) / name,
          .taken = taken,
          .position = position};
}

/// Real photos in several formats, indexed once for all the cases.
class Searching : public ::testing::Test {
 protected:
  static const ScratchFolder& home() {
    static const ScratchFolder folder;
    return folder;
  }
  static std::filesystem::path library() { return home() / "library"; }
  static std::filesystem::path album() { return home() / "album"; }

  void SetUp() override {
    static const Outcome indexed = [] {
      TestPhoto sideways = sample("chelsea.png", "2025-07-12 09:00:00", valencia);
      sideways.orientation = 6;
      write_photo(album() / "cat-away.jpg", sideways);
      write_photo(album() / "coffee.heic", sample("coffee.png", "2025-07-12 10:00:00", valencia));
      write_photo(album() / "rocket.webp", sample("rocket.jpg", "2025-07-12 11:00:00", {}));
      write_photo(album() / "cat-home.png", sample("chelsea.png", "2021-12-25 20:00:00", lyon));
      write_photo(album() / "astronaut.jpg", sample("astronaut.png", "2020-03-01 12:00:00", lyon));
      write_photo(album() / "coins.jpg", sample("coins.png", "2019-05-05 12:00:00", lyon));
      write_photo(album() / "wall\x1b[2J\n.jpg", sample("brick.png", "", {}));
      return run(library(), {"index", album(), "--skip", "faces,ocr"});
    }();
    ASSERT_EQ(indexed.status, 0) << indexed.messages;
  }

  static nlohmann::json search(Arguments arguments) {
    arguments.insert(arguments.begin(), {"--json", "search"});
    return run(library(), arguments).objects().at(0);
  }

  static std::vector<std::string> found(Arguments arguments) {
    return names_in(search(std::move(arguments)).at("matches"));
  }
};

TEST_F(Searching, FindsByWhatWhereAndWhen) {
  EXPECT_THAT(found({"cat"}), UnorderedElementsAre("cat-away.jpg", "cat-home.png"));
  EXPECT_THAT(found({"cat in Spain last summer"}), ElementsAre("cat-away.jpg"));
  EXPECT_THAT(found({"圣诞节的猫"}), ElementsAre("cat-home.png"));
  EXPECT_THAT(found({"eine Tasse Kaffee"}), ElementsAre("coffee.heic"));
  EXPECT_THAT(found({"coins or an astronaut, but not in 2019"}), ElementsAre("astronaut.jpg"));
}

TEST_F(Searching, APhotoWithoutAPositionTakesItsEvents) {
  const nlohmann::json hits = search({"rocket in Valencia"}).at("matches");
  ASSERT_THAT(names_in(hits), ElementsAre("rocket.webp"));
  EXPECT_EQ(hits[0]["place_is_estimated"], true);
  for (const nlohmann::json& item : run(library(), {"list", "--json"}).objects()) {
    if (item["id"] == hits[0]["id"]) {
      EXPECT_EQ(item["lat"], nullptr);
      EXPECT_EQ(item["taken"], "2025-07-12T11:00:00");
      EXPECT_EQ(item["utc_offset"], "+02:00");
    }
  }
}

TEST_F(Searching, NoneIsAnAnswerWithItsReason) {
  EXPECT_THAT(found({"a giraffe"}), IsEmpty());
  const Outcome piped = run(library(), {"search", "coffee in France"});
  EXPECT_EQ(piped.status, 1);
  EXPECT_EQ(piped.output, "");
  EXPECT_THAT(piped.messages,
              HasSubstr("You have 3 photos in France, but none showing \"coffee\""));
  const nlohmann::json near = search({"coffee in France"}).at("near");
  ASSERT_THAT(names_in(near), ElementsAre("coffee.heic"));
  EXPECT_EQ(near[0]["fails"], "not in France");
}

TEST_F(Searching, APrintedPlanRunsAgain) {
  const nlohmann::json first = search({"cat in Spain last summer"});
  EXPECT_EQ(first["sources"], "VM");
  EXPECT_EQ(search({"--plan", first["plan"]})["matches"], first["matches"]);
  const Outcome mistaken = run(library(), {"search", "--plan", "when(2021-13)"});
  EXPECT_EQ(mistaken.status, 2);
  EXPECT_THAT(mistaken.messages, HasSubstr("  when(2021-13)\n       ^"));
}

TEST_F(Searching, AnAmbiguousDateFollowsTheLocale) {
  ScopedVariables variables;
  variables.set("LC_ALL", "de_DE.UTF-8");
  EXPECT_THAT(found({"01/03/2020"}), ElementsAre("astronaut.jpg"));
  variables.set("LC_ALL", "en_US.UTF-8");
  const nlohmann::json american = search({"01/03/2020"});
  EXPECT_EQ(american["plan"], "when(2020-01-03)");
  EXPECT_EQ(american["other_readings"].at(0)["plan"], "when(2020-03-01)");
}

TEST_F(Searching, FindsByExample) {
  EXPECT_THAT(found({"--like", SHOEBOX_SAMPLES "/chelsea.png"}),
              UnorderedElementsAre("cat-away.jpg", "cat-home.png"));
  EXPECT_THAT(found({"--like", album() / "cat-away.jpg", "in", "Lyon"}),
              ElementsAre("cat-home.png"));
  EXPECT_THAT(search({"--like", home() / "absent.jpg"})["error"].get<std::string>(),
              HasSubstr("absent.jpg"));
}

TEST_F(Searching, SortsLimitsAndRanks) {
  EXPECT_THAT(found({"Lyon", "--sort", "oldest", "--limit", "2"}),
              ElementsAre("coins.jpg", "astronaut.jpg"));
  EXPECT_EQ(search({"Lyon", "--limit", "1"})["match_count"], 3);
  const auto ranked = names_in(search({"astronaut", "--rank", "4"}).at("ranked"));
  ASSERT_EQ(ranked.size(), 4);
  EXPECT_EQ(ranked[0], "astronaut.jpg");
}

TEST_F(Searching, EachLineOfInputGetsItsObject) {
  const Outcome outcome = run(library(), {"search", "--stdin", "--json"},
                              "\xef\xbb\xbf"
                              "2019\r\n\ncaf\xe9\n" +
                                  std::string(100000, 'x') + "\nOslo");
  EXPECT_EQ(outcome.status, 0);
  const auto replies = outcome.objects();
  ASSERT_EQ(replies.size(), 5);
  EXPECT_EQ(replies[0]["query"], "2019");
  EXPECT_THAT(names_in(replies[0]["matches"]), ElementsAre("coins.jpg"));
  for (const int failed : {1, 2, 3}) {
    EXPECT_TRUE(replies[failed].contains("error") && replies[failed]["matches"].empty());
  }
  EXPECT_EQ(replies[4]["reason"], "You have no photos in Oslo.");
}

TEST_F(Searching, PipesGetBarePathsAndTerminalsGetSafeText) {
  EXPECT_EQ(run(library(), {"search", "2019"}).output, (album() / "coins.jpg").string() + "\n");
  EXPECT_EQ(run(library(), {"search", "-0", "brick wall"}).output,
            (album() / "wall\x1b[2J\n.jpg").string() + '\0');
  const Arguments drawing{"search", "--thumbnails", "kitty", "coffee or a brick wall"};
  EXPECT_THAT(Program(library(), drawing, "", true).wait().output,
              AllOf(HasSubstr("\x1b_Ga=T"), HasSubstr("2025-07-12 10:00"), HasSubstr("Valencia"),
                    HasSubstr("wall\\x1b[2J\\x0a.jpg"), Not(HasSubstr("\x1b[2J")),
                    HasSubstr("Read as: see(\"coffee\") | see(\"brick wall\")")));
}

TEST_F(Searching, StatusCountsWhatIsKnown) {
  const nlohmann::json status = run(library(), {"status", "--json"}).objects().at(0);
  EXPECT_EQ(status["total"], 7);
  EXPECT_EQ(status["with_date"], 6);
  EXPECT_EQ(status["embedded"], 7);
  EXPECT_THAT(run(library(), {"status"}).output, HasSubstr("from 2019-05-05 to 2025-07-12"));
}

TEST(Usage, MistakesNameTheCauseAndTheNextStep) {
  const ScratchFolder home;
  for (const auto& [arguments, cause] : std::vector<std::pair<Arguments, std::string>>{
           {{"search", "cat"}, "shoebox index"},
           {{"index", home / "absent"}, "absent"},
           {{"index", "--skip", "text"}, "faces,ocr"},
           {{"search", "cat", "--limit", "-3"}, "whole number"},
           {{"list", "--today", "2023-02-30"}, "not a date"},
           {{"search", "cat", "--sort", "size"}, "oldest"},
           {{"serch"}, "shoebox --help"}}) {
    const Outcome outcome = run(home / "library", arguments);
    EXPECT_EQ(outcome.status, 2) << arguments.back();
    EXPECT_THAT(outcome.messages, HasSubstr(cause));
  }
  EXPECT_THAT(run(home / "library", {"search", "--help"}).output, HasSubstr("Examples:"));
}

}  // namespace
}  // namespace shoebox::testing
