#include <gmock/gmock.h>

#include "base/files.h"
#include "base/teamwork.h"
#include "base/utf8.h"
#include "support/scratch_folder.h"

namespace shoebox {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(Files, AnAtomicWriteReplacesTheFileAndLeavesNoDraft) {
  const testing::ScratchFolder folder;
  write_file_atomically(folder / "note", "first");
  write_file_atomically(folder / "note", "second");
  EXPECT_EQ(read_file(folder / "note"), "second");
  EXPECT_EQ(MappedFile(folder / "note").bytes().size(), 6);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Files, AnErrorNamesTheFileAndTheNextStep) {
  const testing::ScratchFolder folder;
  EXPECT_THAT([&] { read_file(folder / "absent"); },
              ThrowsMessage<Error>(HasSubstr("absent: No such file or directory. Check the path")));
}

TEST(Teamwork, NoThreadPassesAMeetingBeforeAllReachIt) {
  std::atomic<std::size_t> arrivals = 0;
  run_together(3, [&](std::size_t, Meeting& meeting) {
    for (std::size_t round = 1; round <= 20; ++round) {
      ++arrivals;
      meeting.wait_for_all();
      EXPECT_GE(arrivals, 3 * round);
    }
  });
}

TEST(Teamwork, AThreadThatFailsDoesNotLeaveTheOthersWaiting) {
  const auto work = [](std::size_t index, Meeting& meeting) {
    if (index == 1) {
      throw Error(ErrorKind::storage, "failed");
    }
    meeting.wait_for_all();
    meeting.wait_for_all();
  };
  EXPECT_THROW(run_together(3, work), Error);
}

TEST(Utf8, OnlyInvalidBytesAreEscaped) {
  EXPECT_EQ(escape_invalid_utf8("Zo\xeb 東京 \xe6\x9d"), "Zo\\xeb 東京 \\xe6\\x9d");
}

}  // namespace
}  // namespace shoebox
