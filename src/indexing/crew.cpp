#include "indexing/crew.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "indexing/allowance.h"

namespace shoebox {
namespace {

constexpr std::chrono::milliseconds longest_wait{100};

void complete_all(const std::vector<Crew::Completion>& results) {
  for (const Crew::Completion& complete : results) {
    if (complete) {
      complete();
    }
  }
}

}  // namespace

Crew::Crew(std::stop_token stop, std::size_t size)
    : stop_(std::move(stop)), size_(size > 0 ? size : worker_count(allowance())) {}

void Crew::run(const Work& work) {
  const std::size_t wanted = std::min(size_, work.count);
  while (workers_.size() < wanted) {
    workers_.emplace_back([this](const std::stop_token& dismissal) { serve(dismissal); });
  }
  try {
    feed_and_collect(work);
  } catch (...) {
    wind_down();
    results_.clear();
    throw;
  }
  wind_down();
  complete_all(take_results(std::nullopt));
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
      tasks_.emplace_back(fed, std::move(task));
      has_tasks_.notify_one();
    }
    const auto first = work.keeps_order ? std::optional(done) : std::nullopt;
    wait_for_results(std::min(fed - done, backlog / 4 + 1), first);
    const auto results = take_results(first);
    complete_all(results);
    if (!results.empty()) {
      done += results.size();
      work.on_advance(done);
    }
  }
}

void Crew::wait_for_results(std::size_t enough, std::optional<std::size_t> first) {
  std::unique_lock lock(mutex_);
  awaited_ = enough;
  has_results_.wait_for(lock, stop_, longest_wait, [&] {
    return failure_ || (results_.size() >= enough && (!first || results_.contains(*first)));
  });
}

std::vector<Crew::Completion> Crew::take_results(std::optional<std::size_t> first) {
  std::vector<Completion> taken;
  const std::scoped_lock lock(mutex_);
  while (!results_.empty() && (!first || results_.begin()->first == *first + taken.size())) {
    taken.push_back(std::move(results_.extract(results_.begin()).mapped()));
  }
  return taken;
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
    const auto [number, task] = std::move(tasks_.front());
    tasks_.pop_front();
    ++running_;
    lock.unlock();
    try {
      Completion completion = task(bench);
      lock.lock();
      results_.emplace(number, std::move(completion));
    } catch (...) {
      if (!lock.owns_lock()) {
        lock.lock();
      }
      failure_ = failure_ ? failure_ : std::current_exception();
      is_winding_down_ = true;
    }
    --running_;
    if (results_.size() >= awaited_ || running_ == 0 || failure_) {
      has_results_.notify_one();
    }
  }
}

}  // namespace shoebox
