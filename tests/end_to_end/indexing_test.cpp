#include <csignal>
#include <thread>

#include <gmock/gmock.h>

#include "end_to_end/program.h"
#include "support/scoped_variables.h"
#include "support/test_photos.h"

namespace shoebox::testing {
namespace {

using ::testing::HasSubstr;

void write_photos(const std::filesystem::path& folder, int count) {
  for (int number = 0; number < count; ++number) {
    write_photo(folder / (std::to_string(number) + ".jpg"),
                {.taken = std::to_string(1900 + number) + "-06-01 12:00:00"});
  }
}

TEST(Indexing, ASecondRunTouchesOnlyWhatChanged) {
  const ScratchFolder home;
  write_photos(home / "album", 3);
  write_file_atomically(home / "album/broken.jpg", "not a picture");
  const std::string original = read_file(home / "album/1.jpg");
  const Arguments index{"index", home / "album", "--json"};

  const Outcome first = run(home / "library", index);
  ASSERT_EQ(first.status, 0) << first.messages;
  EXPECT_THAT(first.messages, HasSubstr("broken.jpg"));
  EXPECT_EQ(first.objects().at(0)["added"], 3);
  EXPECT_EQ(first.objects().at(0)["unreadable"], 1);
  EXPECT_EQ(read_file(home / "album/1.jpg"), original);

  std::filesystem::rename(home / "album/0.jpg", home / "album/renamed.jpg");
  std::filesystem::remove(home / "album/2.jpg");
  write_photo(home / "album/new.png", {.colours = {green}});
  const nlohmann::json second = run(home / "library", index).objects().at(0);
  for (const char* count : {"added", "moved", "removed", "unchanged", "embedded"}) {
    EXPECT_EQ(second[count], 1) << count;
  }
  EXPECT_EQ(run(home / "library", {"index"}).output, "3 photos in the library: nothing changed.\n");
}

TEST(Indexing, WithoutTheModelDatesAreStillSearchable) {
  const ScratchFolder home;
  write_photos(home / "album", 2);
  const Outcome indexed = [&home] {
    ScopedVariables variables;
    variables.set("HF_HUB_OFFLINE", "1");
    variables.set("HF_HUB_CACHE", home / "hub");
    return run(home / "library", {"index", home / "album"});
  }();
  EXPECT_EQ(indexed.status, 2);
  EXPECT_THAT(indexed.messages, HasSubstr("HF_HUB_OFFLINE"));
  EXPECT_THAT(run(home / "library", {"search", "1901"}).output, HasSubstr("1.jpg"));
  EXPECT_THAT(run(home / "library", {"search", "dog in 1901"}).messages,
              HasSubstr("No match. No picture has been looked at yet."));
}

TEST(Indexing, CtrlCKeepsWhatIsDoneAndTheNextRunFinishes) {
  constexpr int photo_count = 60;
  const ScratchFolder home;
  write_photos(home / "album", photo_count);
  const auto looked_at = [&home] {
    const Outcome status = run(home / "library", {"status", "--json"});
    return status.status == 0 ? status.objects().at(0)["embedded"].get<int>() : 0;
  };

  Program indexer(home / "library", {"index", home / "album", "--json"});
  for (int attempt = 0; attempt < 30000 && looked_at() == 0; ++attempt) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  indexer.send_signal(SIGINT);
  const Outcome stopped = indexer.wait();
  if (stopped.status == 0) {
    GTEST_SKIP() << "This computer finished every photo before the first was published.";
  }
  EXPECT_EQ(stopped.status, 130);
  const int kept = looked_at();
  EXPECT_GT(kept, 0);
  if (kept < photo_count) {
    EXPECT_THAT(run(home / "library", {"search", "colours"}).messages,
                HasSubstr("Searched the pictures of " + std::to_string(kept) + " of 60 photos"));
  }

  const Outcome resumed = run(home / "library", {"index", "--json"});
  EXPECT_EQ(resumed.objects().at(0)["embedded"], photo_count - kept);
  EXPECT_EQ(looked_at(), photo_count);
}

}  // namespace
}  // namespace shoebox::testing
