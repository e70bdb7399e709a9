#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>

namespace shoebox {

/// How much of the computer a run may use.
struct Allowance {
  std::size_t cores = 1;
  std::uint64_t memory_bytes = 0;
};

/// The cores that this thread may run on and the installed memory, or what a container or a
/// service manager has cut them to.
Allowance allowance();

/// Applies the limits of a process's control groups, of either version. `membership` is its
/// /proc/PID/cgroup, and `groups` is where they are mounted.
Allowance within_control_groups(Allowance whole, const std::filesystem::path& membership,
                                const std::filesystem::path& groups);

/// One for each core, as far as memory allows.
std::size_t worker_count(const Allowance& allowed);

/// Lets searches go first. It affects the calling thread alone, and the programs that it starts.
void lower_priority();

}  // namespace shoebox
