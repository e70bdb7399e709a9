#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>
#include <utility>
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
    /// Completions run in the order of their tasks, so a slow task holds up those after it.
    bool keeps_order = false;
  };

  /// A size of zero means one worker for each core, as far as memory allows.
  explicit Crew(std::stop_token stop, std::size_t size = 0);

  [[nodiscard]] std::size_t size() const { return size_; }

  /// Returns when the work is done or the run is stopped. What a task throws cancels the others,
  /// and is thrown here. However it ends, no task is running afterwards.
  void run(const Work& work);

 private:
  void serve(const std::stop_token& dismissal);
  void feed_and_collect(const Work& work);
  // With `first`, only the result of that task counts, and those that follow it without a gap.
  void wait_for_results(std::size_t enough, std::optional<std::size_t> first);
  std::vector<Completion> take_results(std::optional<std::size_t> first);
  void wind_down();

  std::stop_token stop_;
  std::size_t size_;
  std::atomic<bool> is_winding_down_ = false;
  std::mutex mutex_;
  std::condition_variable_any has_tasks_;
  std::condition_variable_any has_results_;
  // Both with the task's number.
  std::deque<std::pair<std::size_t, Task>> tasks_;
  std::map<std::size_t, Completion> results_;
  /// Fewer results are not worth waking the caller for.
  std::size_t awaited_ = 0;
  std::size_t running_ = 0;
  std::exception_ptr failure_;
  std::vector<std::jthread> workers_;
};

}  // namespace shoebox
