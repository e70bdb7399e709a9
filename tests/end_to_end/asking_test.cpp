#include <gmock/gmock.h>

#include "end_to_end/program.h"
#include "support/test_photos.h"

namespace shoebox::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr Position valencia{39.4699, -0.3763};
constexpr Position lyon{45.7640, 4.8357};

class Asking : public ::testing::Test {
 protected:
  static const ScratchFolder& home() {
    static const ScratchFolder folder;
    return folder;
  }
  static std::filesystem::path library() { return home() / "library"; }
  static std::filesystem::path album() { return home() / "album"; }

  static void add_photo(const std::string& name, const std::string& sample,
                        const std::string& taken, Position position) {
    write_photo(album() / name, {.width = 480,
                                 .height = 360,
                                 .source = std::filesystem::path(SHOEBOX_SAMPLES) / sample,
                                 .taken = taken,
                                 .position = position});
  }

  static Outcome index() { return run(library(), {"index", "--skip", "faces,ocr", album()}); }

  void SetUp() override {
    static const Outcome indexed = [] {
      add_photo("cat.jpg", "chelsea.png", "2021-07-12 09:00:00", valencia);
      add_photo("rocket.jpg", "rocket.jpg", "2022-03-01 11:00:00", lyon);
      add_photo("coins.jpg", "coins.png", "2022-05-05 12:00:00", lyon);
      return index();
    }();
    ASSERT_EQ(indexed.status, 0) << indexed.messages;
  }

  static nlohmann::json ask(Arguments arguments) {
    arguments.insert(arguments.begin(), {"--json", "ask"});
    return run(library(), arguments).objects().at(0);
  }
};

TEST_F(Asking, AnswersWithEvidenceAndAPlanThatFindsIt) {
  const nlohmann::json reply = ask({"Where did we see the cat?"});
  EXPECT_EQ(reply["question"], "Where did we see the cat?");
  EXPECT_EQ(reply["answer"], "Valencia");
  EXPECT_THAT(names_in(reply["evidence"]), ElementsAre("cat.jpg"));
  const Outcome search = run(library(), {"--json", "search", "--plan", reply["plan"]});
  EXPECT_THAT(names_in(search.objects().at(0)["matches"]), ElementsAre("cat.jpg"));
  EXPECT_EQ(ask({"--image", album() / "rocket.jpg", "When was this taken?"})["answer"],
            "2022-03-01");
}

TEST_F(Asking, TellsKnownUnknownAndFailedApart) {
  const Outcome known = run(library(), {"ask", "Have I been to Japan?"});
  EXPECT_EQ(known.status, 0);
  EXPECT_EQ(known.output, "no\n");
  EXPECT_EQ(run(library(), {"ask", "When did we go to Kyoto?"}).status, 1);
  EXPECT_EQ(run(library(), {"ask", "--depth", "9", "Why?"}).status, 2);
  EXPECT_EQ(run(library(), {"ask", "--image", home() / "none.jpg", "Who is this?"}).status, 2);

  const Outcome lines = run(library(), {"--json", "ask", "--stdin"}, "\n我去过西班牙吗\r\n");
  EXPECT_EQ(lines.status, 0);
  EXPECT_TRUE(lines.objects().at(0).contains("error"));
  EXPECT_EQ(lines.objects().at(1)["answer"], "yes");
}

TEST_F(Asking, IsWhatASearchInATerminalDoesWithAQuestion) {
  const std::string question = "When did we go to Valencia?";
  EXPECT_THAT(Program(library(), {"search", question}, "", true).wait().output,
              AllOf(HasSubstr("On 12 July 2021"), HasSubstr("cat.jpg")));
  EXPECT_EQ(
      Program(library(), {"search", "um, so when did we go to Valencia"}, "", true).wait().output,
      Program(library(), {"search", question}, "", true).wait().output);
  EXPECT_TRUE(run(library(), {"--json", "search", question}).objects().at(0).contains("matches"));
}

TEST_F(Asking, RemembersAndForgets) {
  ASSERT_EQ(run(library(), {"remember", "Maya is married to Tom"}).status, 0);
  ASSERT_EQ(run(library(), {"remember", "Tom works at R&D <lab>"}).status, 0);
  EXPECT_EQ(ask({"Who is Tom married to?"})["answer"], "Maya");
  EXPECT_EQ(ask({"Where does Maya's spouse work?"})["answer"], "R&D <lab>");
  EXPECT_THAT(run(library(), {"graph", "Tom", "--graphml"}).output,
              AllOf(HasSubstr("spouse"), Not(HasSubstr("<lab>"))));

  ASSERT_EQ(run(library(), {"remember", "Tom is Maya's colleague"}).status, 0);
  ASSERT_EQ(run(library(), {"forget", "colleague"}).status, 0);
  EXPECT_EQ(ask({"Who is Tom married to?"})["answer"], "Maya");

  EXPECT_EQ(run(library(), {"forget", "Tom"}).status, 2);
  ASSERT_EQ(run(library(), {"forget", "married"}).status, 0);
  EXPECT_EQ(ask({"Who is Tom married to?"})["answer"], "unknown");
  EXPECT_EQ(run(library(), {"remember"}).output, "Tom works at R&D <lab>\n");
}

TEST_F(Asking, FindsNothingInTheGraphForAMistypedName) {
  EXPECT_NE(run(library(), {"graph", "Tommm"}).status, 0);
}

TEST_F(Asking, HasAGraphThatFollowsTheLibrary) {
  const auto events_in_lyon = [] {
    return run(library(), {"--json", "graph", "Lyon"}).objects().at(0)["edges"].size();
  };
  EXPECT_EQ(events_in_lyon(), 2);
  add_photo("coffee.jpg", "coffee.png", "2023-01-01 10:00:00", lyon);
  ASSERT_EQ(index().status, 0);
  EXPECT_EQ(events_in_lyon(), 3);
}

}  // namespace
}  // namespace shoebox::testing
