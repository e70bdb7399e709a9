#include "indexing/header_pass.h"

#include <atomic>
#include <cerrno>
#include <utility>

#include <fcntl.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/disk.h"
#include "indexing/read_ahead.h"
#include "indexing/roots.h"
#include "indexing/settle.h"
#include "ingest/icloud/icloud_export.h"

namespace shoebox {
namespace {

/// A header takes about a millisecond, so this lasts a worker through a commit.
constexpr std::size_t backlog = 1024;
constexpr std::size_t readings_per_commit = 2048;

/// Fingerprints are stored, so how they are made cannot change.
constexpr std::size_t fingerprinted_bytes = 65'536;

std::uint64_t fingerprint_of(const MediaFile& file) {
  const auto failure = [&](int error_number) {
    return FileError(error_number == ENOENT ? FileFailure::vanished : FileFailure::unreadable,
                     file_error("read", file.path, error_number).what());
  };
  const Descriptor opened(::open(file.path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (!opened.is_open()) {
    throw failure(errno);
  }
  std::string start(fingerprinted_bytes, '\0');
  std::size_t filled = 0;
  while (filled < start.size()) {
    const ssize_t count = ::read(opened.get(), &start[filled], start.size() - filled);
    if (count == 0) {
      break;
    }
    if (count < 0 && errno != EINTR) {
      throw failure(errno);
    }
    filled += std::max<ssize_t>(count, 0);
  }
  return XXH3_64bits_withSeed(start.data(), filled, file.size);
}

class HeaderPass {
 public:
  HeaderPass(Run& run, const Survey& survey) : run_(run), survey_(survey) {}

  void run() {
    if (survey_.unread > 0) {
      report(0);
      run_.crew.run({.count = survey_.unread,
                     .make_task = [this](std::size_t) { return make_task(); },
                     .backlog = backlog,
                     .on_advance = [this](std::size_t done) { advance(done); },
                     .keeps_order = true});
      commit();
    }
    // Only now: a file that seemed gone may have been read under another name.
    const bool all_files_are_read = !run_.is_stopped() && !has_lost_share_;
    if (all_files_are_read) {
      forget_gone_files();
    }
    settle(run_, all_files_are_read);
  }

 private:
  Crew::Task make_task() {
    const MediaFile file = *run_.library.files().next_unread();
    return read_ahead_.prepare(file.path,
                               [this, file](Workbench& bench) { return read(file, bench); });
  }

  /// Runs on a worker.
  Crew::Completion read(const MediaFile& file, Workbench& bench) {
    FileReading reading{.file = file};
    try {
      const auto fingerprint =
          Disk(file.path, bench.is_cancelled).ask([file] { return fingerprint_of(file); });
      if (!fingerprint) {
        has_lost_share_ = true;
        return {};
      }
      reading.fingerprint = *fingerprint;
      reading.facts = bench.decoder.read_facts(file);
      icloud_.add_to(*reading.facts, file.path);
    } catch (const FileError& error) {
      // The signal that stops a run may have ended the decoder too, which is no fault of the file.
      if (bench.is_cancelled() || error.failure() == FileFailure::vanished) {
        return {};
      }
      run_.reporter.unreadable(file.path, error.what());
      if (!is_lasting(error.failure())) {
        return {};
      }
      reading.problem = error.what();
    }
    return [this, reading = std::move(reading)]() mutable { accept(std::move(reading)); };
  }

  void accept(FileReading reading) {
    if (reading.facts) {
      for (const std::string& warning : reading.facts->warnings) {
        run_.reporter.remark_on(reading.file.path, warning);
      }
    }
    readings_.push_back(std::move(reading));
  }

  void advance(std::size_t done) {
    report(done);
    if (readings_.size() >= readings_per_commit) {
      commit();
    }
    pacer_.run_if_due([this] {
      commit();
      settle(run_, false);
    });
  }

  void report(std::size_t done) {
    run_.reporter.progress(IndexPhase::reading_headers, static_cast<std::int64_t>(done),
                           static_cast<std::int64_t>(survey_.unread));
  }

  void commit() {
    auto transaction = run_.library.begin();
    for (const FileReading& reading : std::exchange(readings_, {})) {
      run_.library.files().store(reading);
    }
    transaction.commit();
  }

  void forget_gone_files() {
    auto transaction = run_.library.begin();
    for (const FileId file : survey_.gone) {
      run_.library.files().remove(file);
    }
    forget_moved_roots(run_);
    run_.library.items().choose_copies();
    transaction.commit();
  }

  Run& run_;
  const Survey& survey_;
  std::vector<FileReading> readings_;
  IcloudExports icloud_;
  Pacer pacer_;
  /// Enough requests at once for a disk to sort them by place.
  ReadAhead read_ahead_{{.files = 64 + run_.crew.size(), .bytes_of_each = fingerprinted_bytes}};
  std::atomic<bool> has_lost_share_ = false;
};

}  // namespace

void read_headers(Run& run, const Survey& survey) {
  HeaderPass(run, survey).run();
}

}  // namespace shoebox
