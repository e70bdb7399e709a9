#include "indexing/allowance.h"

#include <algorithm>
#include <fstream>
#include <string>

#include <sys/resource.h>
#include <unistd.h>
#ifdef __APPLE__
#include <pthread/qos.h>
#endif

#include "base/cores.h"

namespace shoebox {
namespace {

/// One of the numbers in a file. Zero when the file is missing or sets no limit.
std::uint64_t limit_in(const std::filesystem::path& file, int position = 0) {
  std::ifstream stream(file);
  std::int64_t number = 0;
  for (int index = 0; index <= position; ++index) {
    stream >> number;
  }
  return stream && number > 0 ? number : 0;
}

void apply_limits_of(const std::filesystem::path& group, Allowance& allowed) {
  const auto limit_cores = [&](std::uint64_t quota, std::uint64_t period) {
    if (quota > 0 && period > 0) {
      allowed.cores = std::min<std::uint64_t>(allowed.cores, (quota + period - 1) / period);
    }
  };
  limit_cores(limit_in(group / "cpu.max"), limit_in(group / "cpu.max", 1));
  limit_cores(limit_in(group / "cpu.cfs_quota_us"), limit_in(group / "cpu.cfs_period_us"));
  for (const char* name : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
    if (const std::uint64_t bytes = limit_in(group / name); bytes > 0) {
      allowed.memory_bytes = std::min(allowed.memory_bytes, bytes);
    }
  }
}

}  // namespace

Allowance within_control_groups(Allowance whole, const std::filesystem::path& membership,
                                const std::filesystem::path& groups) {
  std::ifstream lines(membership);
  std::string number;
  std::string controllers;
  std::string path;
  while (std::getline(lines, number, ':') && std::getline(lines, controllers, ':') &&
         std::getline(lines, path)) {
    // Each group on the way limits those below it. A container may show its own as the top one.
    std::filesystem::path group = groups / controllers;
    apply_limits_of(group, whole);
    for (const auto& name : std::filesystem::path(path).relative_path()) {
      group /= name;
      apply_limits_of(group, whole);
    }
  }
  return whole;
}

Allowance allowance() {
  const auto pages = static_cast<std::uint64_t>(::sysconf(_SC_PHYS_PAGES));
  return within_control_groups({.cores = static_cast<std::size_t>(usable_cores()),
                                .memory_bytes = pages * ::sysconf(_SC_PAGESIZE)},
                               "/proc/self/cgroup", "/sys/fs/cgroup");
}

std::size_t worker_count(const Allowance& allowed) {
  // Each holds a few files open, and a process may usually hold 1,024.
  constexpr std::size_t most_workers = 128;
  // About twice what the largest photo of a phone takes.
  constexpr std::uint64_t memory_per_worker = std::uint64_t{512} << 20;
  return std::clamp<std::size_t>(
      std::min<std::uint64_t>(allowed.cores, allowed.memory_bytes / memory_per_worker), 1,
      most_workers);
}

void lower_priority() {
#ifdef __APPLE__
  ::pthread_set_qos_class_self_np(QOS_CLASS_UTILITY, 0);
#else
  constexpr int background_niceness = 10;
  const auto thread = static_cast<id_t>(::gettid());
  ::setpriority(PRIO_PROCESS, thread,
                std::max(background_niceness, ::getpriority(PRIO_PROCESS, thread)));
#endif
}

}  // namespace shoebox
