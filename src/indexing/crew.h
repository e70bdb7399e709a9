#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>
#include <vector>

#include "indexing/picture_model.h"
#include "ingest/decoder.h"

namespace shoebox {

/// What one thread keeps from task to task. Nothing in it starts before it is used.
struct Workbench {
  std::function<bool()> is_cancelled;
  Decoder decoder;
  EmbedPicture embed;
};

/// One for each core, as far as memory allows.
std::size_t worker_count(std::size_t cores, std::uint64_t memory_bytes);

/// Workers, at low priority. The thread that calls run() feeds them and takes their results, so it
/// alone touches the library, and they work on while it commits.
class Crew {
 public:
  /// Runs on the calling thread of run(). It may be empty.
  using Completion = std::function<void()>;
  /// Runs on a worker.
  using Task = std::function<Completion(Workbench&)>;

  struct Work {
    std::size_t count = 0;
    /// Called with each number below the count, in order.
    std::function<Task(std::size_t)> make_task;
    /// How many tasks and results may wait, for each worker.
    std::size_t backlog = 0;
    /// Called after each few completions, with the number so far.
    std::function<void(std::size_t done)> on_advance;
  };

  explicit Crew(std::stop_token stop) : stop_(std::move(stop)) {}

  /// Returns when the work is done or the run is stopped. What a task throws cancels the others,
  /// and is thrown here. However it ends, no task is running afterwards.
  void run(const Work& work);

 private:
  void serve(const std::stop_token& dismissal);
  void feed_and_collect(const Work& work);
  std::vector<Completion> wait_for_results(std::size_t enough);
  void wind_down();

  std::stop_token stop_;
  std::atomic<bool> is_winding_down_ = false;
  std::mutex mutex_;
  std::condition_variable_any has_tasks_;
  std::condition_variable_any has_results_;
  std::deque<Task> tasks_;
  std::vector<Completion> results_;
  std::size_t running_ = 0;
  std::exception_ptr failure_;
  std::vector<std::jthread> workers_;
};

}  // namespace shoebox
