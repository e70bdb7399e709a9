#include "base/teamwork.h"

#include <chrono>
#include <future>
#include <vector>

namespace shoebox {

Meeting::Meeting(std::size_t threads)
    : barrier_(static_cast<std::ptrdiff_t>(threads), CountRound{&rounds_}) {}

void Meeting::wait_for_all() {
  // Waking a sleeping core takes longer than most of these waits.
  constexpr std::chrono::milliseconds awake_for(1);
  const unsigned round = rounds_;
  auto arrival = barrier_.arrive();
  const auto bedtime = std::chrono::steady_clock::now() + awake_for;
  while (rounds_ == round && std::chrono::steady_clock::now() < bedtime) {
  }
  barrier_.wait(std::move(arrival));  // NOLINT(performance-move-const-arg): it takes an rvalue.
}

void run_together(std::size_t count, const std::function<void(std::size_t, Meeting&)>& work) {
  Meeting meeting(count);
  const auto take_part = [&](std::size_t index) {
    try {
      work(index, meeting);
    } catch (...) {
      meeting.leave();
      throw;
    }
  };
  std::vector<std::future<void>> others;
  others.reserve(count);
  try {
    while (others.size() + 1 < count) {
      others.push_back(std::async(std::launch::async, take_part, others.size() + 1));
    }
  } catch (...) {
    for (std::size_t absent = others.size(); absent < count; ++absent) {
      meeting.leave();
    }
    throw;
  }
  take_part(0);
  for (auto& other : others) {
    other.get();
  }
}

}  // namespace shoebox
