#pragma once

#include <atomic>
#include <barrier>
#include <cstddef>
#include <functional>

namespace shoebox {

/// Where the threads of a team wait for each other, a few milliseconds apart.
class Meeting {
 public:
  explicit Meeting(std::size_t threads);

  void wait_for_all();

  /// For a thread that will come to no more meetings.
  void leave() { barrier_.arrive_and_drop(); }

 private:
  struct CountRound {
    std::atomic<unsigned>* rounds;
    void operator()() const noexcept { ++*rounds; }
  };

  std::atomic<unsigned> rounds_ = 0;
  std::barrier<CountRound> barrier_;
};

/// Runs `work(0)` here, and the others up to `count` on threads of their own. One that fails, or
/// cannot start, leaves the meeting, so the others never wait for it.
void run_together(std::size_t count, const std::function<void(std::size_t, Meeting&)>& work);

}  // namespace shoebox
