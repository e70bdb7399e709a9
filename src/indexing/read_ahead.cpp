#include "indexing/read_ahead.h"

#include <algorithm>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>

#include "base/disk.h"
#include "base/files.h"
#include "indexing/allowance.h"

namespace shoebox {
namespace {

/// Other shares may drop what they hold of a file when it is opened again, and so send it twice.
bool is_worth_fetching(const std::filesystem::path& file) {
  const Disk disk(file);
  if (!disk.share()) {
    return true;
  }
  const std::string& type = disk.share()->type;
  return (type.starts_with("nfs") || type.starts_with("smb") || type == "cifs") &&
         !disk.is_silent();
}

void ask_for_start(const Descriptor& file, off_t bytes) {
#ifdef __APPLE__
  radvisory advice{.ra_offset = 0, .ra_count = static_cast<int>(bytes)};
  ::fcntl(file.get(), F_RDADVISE, &advice);
#else
  // Linux may cut a longer request short, to the disk's own setting for reading ahead.
  constexpr off_t stretch = 128 << 10;
  for (off_t offset = 0; offset < bytes; offset += stretch) {
    ::posix_fadvise(file.get(), offset, std::min(stretch, bytes - offset), POSIX_FADV_WILLNEED);
  }
#endif
}

}  // namespace

void fetch_start(const std::filesystem::path& file, std::uint64_t bytes) {
  const Descriptor opened(::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (opened.is_open() && ::fstat(opened.get(), &status) == 0 && S_ISREG(status.st_mode)) {
    ask_for_start(opened, std::min(status.st_size, static_cast<off_t>(bytes)));
  }
}

struct ReadAhead::Queue {
  struct Waiting {
    std::size_t turn = 0;
    std::filesystem::path file;
  };

  void fetch_in_turn(const Fetch& fetch) {
    lower_priority();
    std::unique_lock lock(mutex);
    while (true) {
      has_changed.wait(lock, [this] {
        return is_over || (!waiting.empty() && waiting.front().turn < started + reach.files);
      });
      if (is_over) {
        return;
      }
      const std::filesystem::path file = std::move(waiting.front().file);
      waiting.pop_front();
      lock.unlock();
      fetch(file, reach.bytes_of_each);
      lock.lock();
    }
  }

  void note_start() {
    const std::scoped_lock lock(mutex);
    ++started;
    while (!waiting.empty() && waiting.front().turn < started) {
      waiting.pop_front();
    }
    has_changed.notify_one();
  }

  Reach reach;
  std::mutex mutex;
  std::condition_variable has_changed;
  std::deque<Waiting> waiting;
  std::size_t prepared = 0;
  std::size_t started = 0;
  bool is_over = false;
};

ReadAhead::ReadAhead(Reach reach, Fetch fetch) : queue_(std::make_shared<Queue>()) {
  queue_->reach = reach;
  std::thread([queue = queue_, fetch = std::move(fetch)] { queue->fetch_in_turn(fetch); }).detach();
}

ReadAhead::~ReadAhead() {
  const std::scoped_lock lock(queue_->mutex);
  queue_->is_over = true;
  queue_->has_changed.notify_one();
}

Crew::Task ReadAhead::prepare(const std::filesystem::path& file, Crew::Task task) {
  const bool is_wanted = is_worth_fetching(file);
  const std::scoped_lock lock(queue_->mutex);
  if (is_wanted) {
    queue_->waiting.push_back({.turn = queue_->prepared, .file = file});
    queue_->has_changed.notify_one();
  }
  ++queue_->prepared;
  return [queue = queue_, task = std::move(task)](Workbench& bench) {
    queue->note_start();
    return task(bench);
  };
}

Crew::Task ReadAhead::prepare(const PictureJob& job, Crew::Task task) {
  return job.copies.empty() ? std::move(task) : prepare(job.copies.front().path, std::move(task));
}

}  // namespace shoebox
