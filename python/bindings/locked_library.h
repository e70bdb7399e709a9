#pragma once

#include <mutex>

#include "records.h"

namespace shoebox::python {

/// A Library that any number of Python threads may call. Every method releases the GIL.
class LockedLibrary {
 public:
  explicit LockedLibrary(LibraryOptions options);
  LockedLibrary(const LockedLibrary&) = delete;
  LockedLibrary& operator=(const LockedLibrary&) = delete;

  [[nodiscard]] const std::filesystem::path& folder() const { return *options_.folder; }

  /// Gives `work` its turn with the library, and logs what it warned of. The lock is taken only
  /// without the GIL, so that the two cannot deadlock.
  template <typename Work>
  auto in_turn(const Work& work) {
    std::vector<std::string> warnings;
    auto result = without_gil([&] {
      const std::scoped_lock lock(mutex_);
      warnings_.clear();
      auto done = work(library_);
      warnings.swap(warnings_);
      return done;
    });
    log(warnings);
    return result;
  }

  /// Gives up the files and the model, until they are next needed.
  void close();

  /// Another Library on the same folder, for work that should keep nobody waiting. The callbacks
  /// must outlive it, and are called with the GIL, on any thread.
  [[nodiscard]] Library indexer(const nb::callable& on_progress,
                                const nb::callable& on_warning) const;

 private:
  static void log(const std::vector<std::string>& warnings);

  LibraryOptions options_;
  std::mutex mutex_;
  std::vector<std::string> warnings_;
  Library library_;
};

}  // namespace shoebox::python
