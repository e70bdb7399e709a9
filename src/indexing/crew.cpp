#include "indexing/crew.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include <sys/resource.h>
#include <unistd.h>
#ifdef __APPLE__
#include <pthread/qos.h>
#endif

#include "base/cores.h"

namespace shoebox {
namespace {

constexpr std::chrono::milliseconds longest_wait{100};

/// On Linux this affects the calling thread alone, and the programs that it starts. It fails,
/// harmlessly, when the priority is lower already.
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

std::uint64_t installed_memory() {
  return static_cast<std::uint64_t>(::sysconf(_SC_PHYS_PAGES)) * ::sysconf(_SC_PAGESIZE);
}

}  // namespace

std::size_t worker_count(std::size_t cores, std::uint64_t memory_bytes) {
  // On a camera's JPEGs, this many stay well under a gibibyte.
  constexpr std::size_t most_workers = 16;
  // About twice what the largest photo of a phone takes.
  constexpr std::uint64_t memory_per_worker = std::uint64_t{512} << 20;
  return std::clamp<std::size_t>(std::min<std::uint64_t>(cores, memory_bytes / memory_per_worker),
                                 1, most_workers);
}

void Crew::run(const Work& work) {
  const std::size_t wanted = std::min(worker_count(usable_cores(), installed_memory()), work.count);
  while (workers_.size() < wanted) {
    workers_.emplace_back([this](const std::stop_token& dismissal) { serve(dismissal); });
  }
  try {
    feed_and_collect(work);
  } catch (...) {
    wind_down();
    throw;
  }
  wind_down();
  for (const Completion& complete : std::exchange(results_, {})) {
    if (complete) {
      complete();
    }
  }
  if (failure_) {
    std::rethrow_exception(std::exchange(failure_, nullptr));
  }
}

void Crew::feed_and_collect(const Work& work) {
  const std::size_t backlog = work.backlog * workers_.size();
  std::size_t fed = 0;
  std::size_t done = 0;
  while (done < work.count && !stop_.stop_requested() && !is_winding_down_) {
    for (; fed < std::min(work.count, done + backlog); ++fed) {
      Task task = work.make_task(fed);
      const std::scoped_lock lock(mutex_);
      tasks_.push_back(std::move(task));
      has_tasks_.notify_one();
    }
    const auto results = wait_for_results(std::min(fed - done, backlog / 4 + 1));
    for (const Completion& complete : results) {
      if (complete) {
        complete();
      }
    }
    if (!results.empty()) {
      done += results.size();
      work.on_advance(done);
    }
  }
}

std::vector<Crew::Completion> Crew::wait_for_results(std::size_t enough) {
  std::unique_lock lock(mutex_);
  has_results_.wait_for(lock, stop_, longest_wait,
                        [&] { return results_.size() >= enough || failure_; });
  return std::exchange(results_, {});
}

void Crew::wind_down() {
  std::unique_lock lock(mutex_);
  is_winding_down_ = true;
  tasks_.clear();
  has_results_.wait(lock, [this] { return running_ == 0; });
  is_winding_down_ = false;
}

void Crew::serve(const std::stop_token& dismissal) {
  lower_priority();
  const auto is_cancelled = [this] { return stop_.stop_requested() || is_winding_down_; };
  Workbench bench{.is_cancelled = is_cancelled, .decoder = Decoder({.is_cancelled = is_cancelled})};

  std::unique_lock lock(mutex_);
  while (has_tasks_.wait(lock, dismissal, [&] { return !tasks_.empty() && !is_cancelled(); })) {
    const Task task = std::move(tasks_.front());
    tasks_.pop_front();
    ++running_;
    lock.unlock();
    try {
      Completion completion = task(bench);
      lock.lock();
      results_.push_back(std::move(completion));
    } catch (...) {
      if (!lock.owns_lock()) {
        lock.lock();
      }
      failure_ = failure_ ? failure_ : std::current_exception();
      is_winding_down_ = true;
    }
    --running_;
    has_results_.notify_one();
  }
}

}  // namespace shoebox
