#pragma once

#include <algorithm>
#include <thread>

#include <sched.h>

namespace shoebox {

/// How many cores this thread may run on, which `taskset` and containers can limit.
inline int usable_cores() {
#ifdef __linux__
  cpu_set_t allowed;
  if (::sched_getaffinity(0, sizeof(allowed), &allowed) == 0) {
    return CPU_COUNT(&allowed);
  }
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

}  // namespace shoebox
