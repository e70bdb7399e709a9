// What a run does when files are bad, drives are away, the disk fills, or it is stopped or killed.
#include <csignal>
#include <fstream>
#include <thread>

#include <fmt/format.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/cores.h"
#include "base/files.h"
#include "indexing/crew.h"
#include "indexing/indexed_folder.h"

namespace shoebox::testing {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

class Faults : public IndexedFolder {
 protected:
  void add_album(int count) {
    for (int number = 0; number < count; ++number) {
      add(fmt::format("{}/{}.jpg", number % 3, number),
          {.taken = fmt::format("{}-07-14 12:0{}:00", 1900 + number / 4, number % 4),
           .position = number % 3 == 0 ? std::optional(paris) : std::nullopt});
    }
  }

  /// Whatever state a library was left in, all that it lists can be read.
  void expect_consistent() const {
    try {
      const Catalog catalog(library);
      const auto snapshot = catalog.snapshot();
      for (const Row row : snapshot->embedded()) {
        EXPECT_EQ(snapshot->embedding(row).size(), 3);
        EXPECT_TRUE(!catalog.record(snapshot->item(row)) || catalog.thumbnail(snapshot->item(row)));
      }
      std::int64_t listed = 0;
      catalog.visit_by_date([&](const ItemRecord&) { ++listed; });
      EXPECT_EQ(listed, catalog.status().items);
    } catch (const Error& error) {
      EXPECT_EQ(error.kind(), ErrorKind::not_found) << error.what();
    }
  }

  /// The child exits with 0 when its run completes, and with 1 after a storage error.
  pid_t update_in_child(const std::function<void()>& prepare) {
    const pid_t child = ::fork();
    if (child == 0) {
      prepare();
      try {
        update();
      } catch (const Error& error) {
        ::_exit(error.kind() == ErrorKind::storage ? 1 : 2);
      }
      ::_exit(0);
    }
    return child;
  }

  /// The limit also applies to a decoder's shared memory, so there is one worker, and the limit is
  /// lifted while its decoder starts.
  void limit_files_to(rlim_t room) {
    cpu_set_t one_core{};
    CPU_SET(::sched_getcpu(), &one_core);
    ::sched_setaffinity(0, sizeof one_core, &one_core);
    std::signal(SIGXFSZ, SIG_IGN);
    rlimit usual{};
    ::getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{.rlim_cur = room, .rlim_max = usual.rlim_max};
    ::setrlimit(RLIMIT_FSIZE, &tight);
    options.on_progress = [=](IndexPhase phase, std::int64_t done, std::int64_t) {
      const bool starts_decoder = phase == IndexPhase::reading_headers && done == 0;
      ::setrlimit(RLIMIT_FSIZE, starts_decoder ? &usual : &tight);
    };
  }

  static int status_of(pid_t child) {
    int status = 0;
    ::waitpid(child, &status, 0);
    return status;
  }
};

TEST_F(Faults, ABadFileIsReportedOnceAndTriedAgainWhenItChanges) {
  add("good.jpg");
  std::ofstream(photos / "bad.jpg") << "not a photo";
  EXPECT_EQ(update(), "1 added, 1 unreadable, 1 embedded");
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_NE(warnings[0].find("bad.jpg"), std::string::npos);

  EXPECT_EQ(update(), "1 unchanged");
  EXPECT_EQ(Catalog(library).status().problems.at(0).path, photos / "bad.jpg");

  add("bad.jpg");
  EXPECT_EQ(update(), "1 added, 1 unchanged, 1 embedded");
  EXPECT_TRUE(Catalog(library).status().problems.empty());
}

TEST_F(Faults, APhotoWithoutPixelsKeepsItsItemAndLosesItsVector) {
  add("a.jpg");
  update();
  const ItemId item = id_of("a.jpg");
  const std::string whole = read_file(photos / "a.jpg");
  std::ofstream(photos / "a.jpg") << whole.substr(0, whole.find("\xff\xdb"));
  EXPECT_EQ(update(), "1 changed, 1 unreadable");
  EXPECT_TRUE(Catalog(library).snapshot()->embedded().isEmpty());
  EXPECT_EQ(Catalog(library).status().problems.size(), 1);
  EXPECT_EQ(update(), "1 unchanged");

  std::ofstream(photos / "a.jpg") << whole;
  EXPECT_EQ(update(), "1 changed, 1 embedded");
  EXPECT_EQ(id_of("a.jpg"), item);
  EXPECT_TRUE(Catalog(library).status().problems.empty());
}

TEST_F(Faults, AMissingOrEmptyRootDeletesNothing) {
  add("a.jpg");
  update();
  fs::rename(photos, scratch / "unplugged");
  EXPECT_TRUE(Catalog(library).status().roots.at(0).is_offline);
  EXPECT_EQ(update(), "1 unchanged");
  EXPECT_EQ(warnings.size(), 1);
  fs::create_directory(photos);
  EXPECT_EQ(update(), "1 unchanged");
  fs::rename(scratch / "unplugged", photos);
  EXPECT_EQ(update(), "1 unchanged");
  EXPECT_FALSE(Catalog(library).status().roots.at(0).is_offline);
}

TEST_F(Faults, ARootInsideAnotherCanBeOfflineAlone) {
  add("drive/a.jpg");
  update({photos / "drive"});
  add("b.jpg");
  fs::remove(photos / "drive/a.jpg");
  EXPECT_EQ(update(), "1 added, 1 unchanged, 1 embedded");
}

TEST_F(Faults, AFolderThatCannotBeReadDeletesNothing) {
  add("a.jpg");
  add("../drive/b.jpg");
  fs::create_directory_symlink(scratch / "drive", photos / "linked");
  update();
  fs::remove_all(scratch / "drive");
  EXPECT_EQ(update(), "2 unchanged, 1 unreadable");
}

TEST_F(Faults, ALinkToAnEmptyMountPointDeletesNothing) {
  add("a.jpg");
  add("../drive/b.jpg");
  fs::create_directory_symlink(scratch / "drive", photos / "linked");
  update();
  fs::remove(scratch / "drive/b.jpg");
  EXPECT_EQ(update(), "2 unchanged");
  EXPECT_EQ(warnings.size(), 1);
  fs::remove(photos / "linked");
  EXPECT_EQ(update(), "1 removed, 1 unchanged");
}

TEST_F(Faults, ADriveInsideARootDeletesNothingWhenItIsUnmounted) {
  add("a.jpg");
  add("../b.jpg");
  const fs::path drive = photos / "drive";
  fs::create_directory(drive);
  constexpr int cannot_mount = 77;
  // The mount ends with the child, which alone sees it.
  const int status = status_of(update_in_child([&] {
    if (::unshare(CLONE_NEWNS) != 0 || ::mount("", "/", "", MS_REC | MS_PRIVATE, "") != 0 ||
        ::mount("drive", drive.c_str(), "tmpfs", 0, "") != 0) {
      ::_exit(cannot_mount);
    }
    fs::copy(scratch / "b.jpg", drive);
  }));
  if (WEXITSTATUS(status) == cannot_mount) {
    GTEST_SKIP() << "This user may not mount a file system";
  }
  EXPECT_EQ(update(), "2 unchanged");
  EXPECT_TRUE(Catalog(library).status().roots.at(1).is_offline);
}

TEST_F(Faults, AMistypedRootOrNoneIsAnErrorAndMakesNoLibrary) {
  EXPECT_THROW(index_with({}, library, {}, {}), Error);
  EXPECT_THROW(update({scratch / "fotos"}), Error);
  EXPECT_FALSE(fs::exists(library));
}

TEST_F(Faults, DatesAreSearchableEvenWhenTheModelCannotBeHad) {
  add_album(4);
  on_find_model = [] { throw Error(ErrorKind::network, "offline"); };
  try {
    update();
    ADD_FAILURE() << "The run needed no model";
  } catch (const Error& error) {
    EXPECT_EQ(error.kind(), ErrorKind::network);
    EXPECT_TRUE(std::string(error.what()).starts_with("offline\nDates and places can be searched"));
  }
  EXPECT_EQ(Catalog(library).snapshot()->all().cardinality(), 4);
  EXPECT_EQ(Catalog(library).status().waiting, 4);

  on_find_model = {};
  on_embed = [] { throw Error(ErrorKind::storage, "damaged weights"); };
  EXPECT_THROW(update(), Error);
  on_embed = {};
  EXPECT_EQ(update(), "4 unchanged, 4 embedded");
}

TEST_F(Faults, WhileOneRunWorksSearchesDoAndAnotherRunDoesNot) {
  add_album(2);
  bool was_tried = false;
  on_find_model = [&] {
    EXPECT_EQ(names(), "0/0.jpg 1/1.jpg");
    EXPECT_THROW(index_with({}, library, {photos}, {}), Error);
    was_tried = true;
  };
  update();
  EXPECT_TRUE(was_tried);
}

TEST_F(Faults, AFileThatVanishesOrChangesMidRunIsLeftForTheNext) {
  add_album(3);
  on_find_model = [this] {
    fs::remove(photos / "0/0.jpg");
    add("1/1.jpg");
  };
  update();
  on_find_model = {};
  update();
  EXPECT_EQ(contents(), contents_afresh());
}

TEST_F(Faults, StoppingKeepsTheNewestPictures) {
  const int count = 8 + 2 * usable_cores();
  add_album(count);
  std::stop_source source;
  std::atomic<int> calls = 0;
  options.stop = source.get_token();
  on_embed = [&] {
    if (++calls == 3) {
      source.request_stop();
    }
  };
  EXPECT_TRUE(update().ends_with("1 stop"));
  const auto snapshot = Catalog(library).snapshot();
  const int done = calls;
  EXPECT_EQ(snapshot->embedded().cardinality(), done);
  EXPECT_LT(done, 3 + usable_cores());
  EXPECT_FALSE(snapshot->embedded().contains(*snapshot->row_of(id_of("0/0.jpg"))));

  options.stop = {};
  EXPECT_EQ(update(), fmt::format("{} unchanged, {} embedded", count, count - done));
}

TEST_F(Faults, AMoveSurvivesAStopInAnyPhase) {
  add_album(3);
  update();
  const ItemId item = id_of("0/0.jpg");
  std::string folder = "0";
  for (const IndexPhase last :
       {IndexPhase::scanning, IndexPhase::reading_headers, IndexPhase::comparing_copies}) {
    fs::rename(photos / folder, photos / (folder + "0"));
    folder += "0";
    std::stop_source source;
    options.stop = source.get_token();
    options.on_progress = [&](IndexPhase phase, std::int64_t, std::int64_t) {
      if (phase == last) {
        source.request_stop();
      }
    };
    EXPECT_TRUE(update().ends_with("1 stop"));
    options.stop = {};
    update();
    EXPECT_EQ(embedders_made, 0);
    EXPECT_EQ(id_of(folder + "/0.jpg"), item);
  }
}

TEST_F(Faults, LostThumbnailsAreMadeAgain) {
  add_album(2);
  update();
  const std::string before = contents();
  fs::remove(library / "thumbnails.sqlite");
  EXPECT_FALSE(Catalog(library).thumbnail(id_of("0/0.jpg")));
  update();
  EXPECT_EQ(contents(), before);
}

TEST_F(Faults, DamagedThumbnailsAreMadeAgain) {
  add_album(2);
  update();
  // The first page is read on opening, and the second only on use.
  constexpr std::size_t page = 4096;
  for (const std::size_t offset : {std::size_t{0}, page}) {
    std::fstream(library / "thumbnails.sqlite").seekp(static_cast<std::streamoff>(offset))
        << std::string(page, 'x');
    EXPECT_FALSE(Catalog(library).thumbnail(id_of("0/0.jpg")));
    add(fmt::format("new {}.jpg", offset));
    update();
    ASSERT_EQ(warnings.size(), 1);
    EXPECT_NE(warnings[0].find("thumbnails were damaged"), std::string::npos);
    EXPECT_EQ(contents(), contents_afresh());
  }
}

TEST_F(Faults, TheNextRunCompletesOneThatWasKilled) {
  add_album(12);
  const auto start = std::chrono::steady_clock::now();
  const std::string expected = contents_afresh();
  const auto whole_run = std::chrono::steady_clock::now() - start;
  constexpr int kills = 6;
  for (int kill = 0; kill < kills; ++kill) {
    fs::remove_all(library);
    const pid_t child = update_in_child([] {});
    std::this_thread::sleep_for(whole_run * kill / kills);
    ::kill(child, SIGKILL);
    status_of(child);
    expect_consistent();
    update();
    ASSERT_EQ(contents(), expected) << "after kill " << kill;
  }
}

TEST_F(Faults, TheNextRunCompletesOneThatFilledTheDisk) {
  add_album(12);
  const std::string expected = contents_afresh();
  int failures = 0;
  for (rlim_t room = 0;; room += 64'000) {
    fs::remove_all(library);
    const int status = status_of(update_in_child([&] { limit_files_to(room); }));
    ASSERT_TRUE(WIFEXITED(status) && WEXITSTATUS(status) <= 1) << status << " with " << room;
    expect_consistent();
    update();
    ASSERT_EQ(contents(), expected) << "with room for " << room;
    if (WEXITSTATUS(status) == 0) {
      break;
    }
    ++failures;
  }
  EXPECT_GT(failures, 3);
  EXPECT_LT(failures, 30) << "Something other than the library needs the room";
}

}  // namespace
}  // namespace shoebox::testing
