// Whatever befalls a run, the library opens and is consistent, and the next run finishes the job.
// SHOEBOX_ALL_FAULTS=1 fails every write of the indexer's runs, instead of a sample.
#include <csignal>
#include <random>
#include <thread>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"
#include "base/folders.h"
#include "catalog/health/health.h"
#include "catalog/notes/notebook.h"
#include "catalog/sql/database.h"
#include "operations/keeping/commanded_library.h"
#include "operations/keeping/faulty_disk.h"
#include "support/test_folder.h"
#include "world/world.h"

namespace shoebox::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

class Mishaps : public CommandedLibrary {
 protected:
  void add_album() {
    add("a/located.jpg", {.taken = "2021-07-14 12:00:00", .position = paris});
    add("a/moved.jpg", {.taken = "2021-07-14 12:05:00"});
    add("a/tagged.jpg", {.taken = "2001-01-01 00:00:01"});
    add("b/removed.jpg", {.taken = "2021-07-14 12:10:00"});
    add("b/returning.jpg", {.taken = "2002-02-02 00:00:01"});
  }

  /// A library with corrections, whose photos have since changed in every way.
  void prepare_changes() {
    add_album();
    update();
    command(
        "fix",
        {{"PHOTO", "a/tagged.jpg"}, {"PHOTO", "b/returning.jpg"}, {"--date", "2021-07-14 12:15"}});
    command("fix", {{"PHOTO", "a/moved.jpg"}, {"--shift", "+1h"}});
    fs::rename(photos / "b/returning.jpg", scratch / "away.jpg");
    update();
    fs::rename(scratch / "away.jpg", photos / "returned.jpg");
    fs::rename(photos / "a/moved.jpg", photos / "b/moved.jpg");
    fs::copy(photos / "a/located.jpg", photos / "b/copy.jpg");
    fs::remove(photos / "b/removed.jpg");
    add("a/tagged.jpg", {.taken = "2001-01-01 00:00:01"});
    add("new.jpg", {.taken = "2021-07-14 12:30:00"});
    fs::copy(library, start_, fs::copy_options::recursive);
  }

  void go_back_to_start() {
    fs::remove_all(library);
    if (fs::exists(start_)) {
      fs::copy(start_, library, fs::copy_options::recursive);
    }
  }

  /// Runs it on the library as it starts, and gives how many writes it takes.
  std::int64_t count_writes(const std::function<void()>& work) {
    go_back_to_start();
    const FaultyDisk disk(library, Fault::one_failure, INT64_MAX);
    work();
    return FaultyDisk::calls();
  }

  void update_until_it_fails() {
    try {
      update();
    } catch (const Error& error) {
      EXPECT_EQ(error.kind(), ErrorKind::storage) << error.what();
    }
  }

  /// True when it was killed, by `patience` running out or by itself.
  static bool is_killed_in_child(const std::function<void()>& work,
                                 std::optional<std::chrono::nanoseconds> patience = {}) {
    const pid_t child = ::fork();
    if (child == 0) {
      work();
      ::_exit(0);
    }
    if (patience) {
      std::this_thread::sleep_for(*patience);
      ::kill(child, SIGKILL);
    }
    int status = 0;
    ::waitpid(child, &status, 0);
    return WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
  }

  void expect_consistent() {
    try {
      std::ignore = Catalog(library).status();
      const LibraryHealth health = inspect_library(library);
      EXPECT_EQ(health.damage, std::vector<std::string>{});
      EXPECT_EQ(health.bad_search_files, 0);
      EXPECT_EQ(health.lost_thumbnails, 0);
      EXPECT_FALSE(health.has_damaged_thumbnails);
    } catch (const Error& error) {
      EXPECT_TRUE(error.kind() == ErrorKind::not_found && !fs::exists(start_)) << error.what();
    }
  }

  void expect_next_run_to_give(const std::string& expected) {
    expect_consistent();
    update();
    EXPECT_EQ(contents(), expected);
    const LibraryHealth health = inspect_library(library);
    EXPECT_FALSE(health.is_unsettled);
    EXPECT_EQ(health.pending_pictures + health.waiting_notes, 0);
  }

  void fail_the_writes_of_a_run() {
    const std::int64_t writes = count_writes([this] { update(); });
    const std::string expected = contents();
    ASSERT_GT(writes, 100) << "SQLite's writes are not seen";
    constexpr std::int64_t sample_size = 12;
    const std::int64_t step = environment_variable("SHOEBOX_ALL_FAULTS") ? 1 : writes / sample_size;
    RecordProperty("writes", writes);
    bool is_full = false;
    // The first few make the files, so each of them is failed.
    for (std::int64_t moment = 1; moment <= writes && !HasFailure();
         moment += moment < sample_size ? 1 : step) {
      SCOPED_TRACE(fmt::format("write {} of {}", moment, writes));
      go_back_to_start();
      {
        is_full = !is_full;
        const FaultyDisk disk(library, is_full ? Fault::full_disk : Fault::one_failure, moment);
        update_until_it_fails();
      }
      expect_next_run_to_give(expected);
    }
  }

 private:
  fs::path start_ = scratch / "start";
};

TEST_F(Mishaps, AFirstRunSurvivesAnyFailedWrite) {
  add_album();
  fail_the_writes_of_a_run();
}

TEST_F(Mishaps, ALaterRunSurvivesAnyFailedWrite) {
  prepare_changes();
  fail_the_writes_of_a_run();
  EXPECT_EQ(date_of("returned.jpg"), "2021-07-14 12:15:00");
  EXPECT_EQ(date_of("a/tagged.jpg"), "2021-07-14 12:15:00");
}

TEST_F(Mishaps, ARunSurvivesAHundredKills) {
  prepare_changes();
  const auto start = std::chrono::steady_clock::now();
  const std::int64_t writes = count_writes([this] { update(); });
  const std::chrono::nanoseconds whole_run = std::chrono::steady_clock::now() - start;
  const std::string expected = contents();

  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed): repeatable.
  for (int kills = 0; kills < 100 && !HasFailure();) {
    // A run spends most of its time between writes, so most kills are aimed at one.
    const bool is_timed = kills % 4 == 0;
    const auto moment = static_cast<std::int64_t>(random() % writes) + 1;
    SCOPED_TRACE(fmt::format("kill {}, at {} of {}", kills, moment, writes));
    go_back_to_start();
    const auto run = [&] {
      const FaultyDisk disk(library, Fault::death, is_timed ? INT64_MAX : moment);
      update();
    };
    if (is_killed_in_child(run,
                           is_timed ? std::optional(whole_run * moment / writes) : std::nullopt)) {
      expect_next_run_to_give(expected);
      ++kills;
    }
  }
}

TEST_F(Mishaps, AFixHappensWhollyOrNotAtAll) {
  prepare_changes();
  const std::string before = contents();
  const auto fix = [this] {
    return command("fix", {{"--plan", "when(2021)"}, {"--date", "1999-01-01 10:00"}});
  };
  const std::int64_t writes = count_writes(fix);
  const std::string after = contents();
  ASSERT_NE(before, after);
  for (std::int64_t moment = 1; moment <= writes && !HasFailure(); ++moment) {
    SCOPED_TRACE(fmt::format("write {} of {}", moment, writes));
    go_back_to_start();
    std::string said;
    if (moment % 2 == 0) {
      const FaultyDisk disk(library, Fault::full_disk, moment);
      said = fix();
    } else {
      EXPECT_TRUE(is_killed_in_child([&] {
        const FaultyDisk disk(library, Fault::death, moment);
        fix();
      }));
    }
    expect_consistent();
    const bool is_saved = command("undo", {{"--list", ""}}).find("1999") != std::string::npos;
    EXPECT_EQ(contents(), is_saved ? after : before);
    EXPECT_TRUE(is_saved || said.empty() || said.starts_with("Error: ")) << said;
  }
}

TEST_F(Mishaps, AnOldLibraryThatIsReadOnlyCanBeReadButNotChanged) {
  fs::create_directory(library);
  const fs::path file = library / "catalog.sqlite";
  sql::Database(file, sql::Access::write)
      .run_script("PRAGMA journal_mode = WAL;" +
                  read_file(fs::path(test_folder) / "../../indexing/format-1.sql"));
  photos = "/unplugged/photos";
  const std::string bytes = read_file(file);
  fs::permissions(scratch.path(), fs::perms{0755});
  for (const auto& entry : fs::recursive_directory_iterator(scratch.path())) {
    fs::permissions(entry, fs::perms{0555});
  }
  const auto try_as_nobody = [this] {
    constexpr uid_t nobody = 65534;
    std::ignore = World::get().version();
    ASSERT_TRUE(::getuid() != 0 || ::setuid(nobody) == 0);
    EXPECT_EQ(names(), "a.jpg b.jpg c.jpg");
    EXPECT_EQ(Catalog(library).status().embedded, 3);
    EXPECT_TRUE(read_notes(Catalog(library), "correction").empty());
    EXPECT_THAT(command("fix", {{"PHOTO", "a.jpg"}, {"--date", "2001-02-03"}}),
                HasSubstr("is read-only"));
    EXPECT_THAT(command("undo"), HasSubstr("is read-only"));
    EXPECT_THAT([this] { update(); }, ::testing::ThrowsMessage<Error>(HasSubstr("is read-only")));
    ::_exit(HasFailure() ? 1 : 0);
  };
  EXPECT_EXIT(try_as_nobody(), ::testing::ExitedWithCode(0), "");
  EXPECT_EQ(read_file(file), bytes);
  for (const auto& entry : fs::recursive_directory_iterator(scratch.path())) {
    fs::permissions(entry, fs::perms::owner_all);
  }
}

}  // namespace
}  // namespace shoebox::testing
