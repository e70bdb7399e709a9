#include <fstream>
#include <future>
#include <latch>
#include <numeric>
#include <semaphore>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/disk.h"
#include "indexed_folder.h"
#include "indexing/allowance.h"
#include "indexing/read_ahead.h"

namespace shoebox::testing {
namespace {

constexpr std::uint64_t gibibyte = std::uint64_t{1} << 30;

TEST(Workers, AreFewerThanTheCoresWhenMemoryWouldRunOut) {
  EXPECT_EQ(worker_count({8, 16 * gibibyte}), 8);
  EXPECT_EQ(worker_count({64, 256 * gibibyte}), 64);
  EXPECT_EQ(worker_count({512, 1024 * gibibyte}), 128);
  EXPECT_EQ(worker_count({4, gibibyte}), 2);
  EXPECT_EQ(worker_count({4, gibibyte / 4}), 1);
}

TEST(Workers, KeepWithinTheLimitsOfAContainer) {
  using Files = std::map<std::string, std::string>;
  const auto allowed_by = [](const std::string& membership, const Files& files) {
    const ScratchFolder scratch;
    std::ofstream(scratch / "membership") << membership;
    for (const auto& [name, contents] : files) {
      std::filesystem::create_directories((scratch / "groups" / name).parent_path());
      std::ofstream(scratch / "groups" / name) << contents;
    }
    const Allowance allowed =
        within_control_groups({64, 256 * gibibyte}, scratch / "membership", scratch / "groups");
    return fmt::format("{} cores, {} GiB", allowed.cores, allowed.memory_bytes / gibibyte);
  };
  EXPECT_EQ(allowed_by("", {}), "64 cores, 256 GiB");
  EXPECT_EQ(allowed_by("0::/\n", {{"cpu.max", "max 100000\n"}, {"memory.max", "max\n"}}),
            "64 cores, 256 GiB");
  EXPECT_EQ(allowed_by("0::/slice/service\n", {{"slice/memory.max", "2147483648\n"},
                                               {"slice/service/cpu.max", "250000 100000\n"},
                                               {"other/cpu.max", "100000 100000\n"}}),
            "3 cores, 2 GiB");
  EXPECT_EQ(allowed_by("5:memory:/docker/1f\n3:cpu,cpuacct:/docker/1f\n",
                       {{"memory/memory.limit_in_bytes", "4294967296\n"},
                        {"cpu,cpuacct/cpu.cfs_quota_us", "-1\n"},
                        {"cpu,cpuacct/cpu.cfs_period_us", "100000\n"}}),
            "64 cores, 4 GiB");
}

TEST(Workers, AllWorkAtOnceAndKeepTheOrderWhenAsked) {
  constexpr std::size_t size = 64;
  std::latch others_are_done(size - 1);
  std::latch all_have_started(size);
  std::vector<std::size_t> order;
  const auto make_task = [&](std::size_t index) -> Crew::Task {
    return [&, index](Workbench&) -> Crew::Completion {
      all_have_started.arrive_and_wait();
      if (index == 0) {
        others_are_done.wait();
        // Long enough for the others' results to be collected, if they could be.
        std::this_thread::sleep_for(std::chrono::milliseconds(150));
      } else {
        others_are_done.count_down();
      }
      return [&order, index] { order.push_back(index); };
    };
  };
  Crew({}, size).run({.count = size,
                      .make_task = make_task,
                      .backlog = 1,
                      .on_advance = [](std::size_t) {},
                      .keeps_order = true});
  std::vector<std::size_t> in_turn(size);
  std::iota(in_turn.begin(), in_turn.end(), 0);
  EXPECT_EQ(order, in_turn);
}

/// Lists what a ReadAhead fetches, and hangs on a file called "hung" until it is released.
struct FetchedFiles {
  std::mutex mutex;
  std::string names;
  std::counting_semaphore<> fetches{0};
  std::binary_semaphore release{0};

  static ReadAhead::Fetch into(const std::shared_ptr<FetchedFiles>& fetched) {
    return [fetched](const std::filesystem::path& file, std::uint64_t) {
      {
        const std::scoped_lock lock(fetched->mutex);
        fetched->names += file.filename().native();
      }
      fetched->fetches.release();
      if (file.filename() == "hung") {
        fetched->release.acquire();
      }
    };
  }

  /// The names so far, once this many more have come and any others have had their chance.
  std::string after(int more) {
    for (int fetch = 0; fetch < more; ++fetch) {
      EXPECT_TRUE(fetches.try_acquire_for(std::chrono::seconds(60)));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    const std::scoped_lock lock(mutex);
    return names;
  }
};

std::vector<Crew::Task> idle_tasks(ReadAhead& ahead, const std::vector<std::string>& files) {
  std::vector<Crew::Task> tasks;
  tasks.reserve(files.size());
  for (const std::string& file : files) {
    tasks.push_back(ahead.prepare(file, [](Workbench&) { return Crew::Completion(); }));
  }
  return tasks;
}

TEST(ReadingAhead, KeepsAFewFilesInFrontOfTheWorkers) {
  const auto fetched = std::make_shared<FetchedFiles>();
  ReadAhead ahead({.files = 2}, FetchedFiles::into(fetched));
  const auto tasks = idle_tasks(ahead, {"/a", "/b", "/c", "/d"});
  EXPECT_EQ(fetched->after(2), "ab");
  Workbench bench;
  tasks.front()(bench);
  EXPECT_EQ(fetched->after(1), "abc");
}

TEST(ReadingAhead, HoldsUpNobodyAndSkipsWhatItIsTooLateFor) {
  const auto fetched = std::make_shared<FetchedFiles>();
  {
    ReadAhead ahead({.files = 1}, FetchedFiles::into(fetched));
    const auto tasks = idle_tasks(ahead, {"/hung", "/late", "/hung"});
    EXPECT_EQ(fetched->after(1), "hung");
    Workbench bench;
    tasks[0](bench);
    tasks[1](bench);
    fetched->release.release();
    EXPECT_EQ(fetched->after(1), "hunghung");
  }
  fetched->release.release();
}

TEST(ReadingAhead, LeavesOutSharesThatWouldSendAFileTwice) {
  const ImaginedShares shares(
      MountTable("1 0 8:1 / / rw - ext4 /dev/sda1 rw\n"
                 "2 1 0:2 / /far rw - fuse.sshfs host: rw\n"
                 "3 1 0:3 / /near rw - nfs4 host:/ rw\n"));
  const auto fetched = std::make_shared<FetchedFiles>();
  ReadAhead ahead({.files = 8}, FetchedFiles::into(fetched));
  idle_tasks(ahead, {"/far/a", "/near/b", "/c"});
  EXPECT_EQ(fetched->after(2), "bc");
}

using ManyWorkers = IndexedFolder;

TEST_F(ManyWorkers, MakeTheSameLibraryAsOne) {
  for (int number = 0; number < 6; ++number) {
    add(fmt::format("{}.jpg", number));
  }
  options.workers = 1;
  const std::string alone = contents_afresh();
  options.workers = 6;
  EXPECT_EQ(update(), "6 added, 6 embedded");
  EXPECT_EQ(contents(), alone);
}

}  // namespace
}  // namespace shoebox::testing
