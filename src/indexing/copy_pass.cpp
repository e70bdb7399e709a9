#include "indexing/copy_pass.h"

#include <utility>

namespace shoebox {
namespace {

constexpr std::size_t backlog = 256;

}  // namespace

void compare_copies(Run& run, std::span<const FileId> files) {
  if (files.empty()) {
    return;
  }
  PictureStore& store = run.library.pictures();
  std::vector<HashedFile> hashed;
  const auto commit = [&] { store.store(std::exchange(hashed, {})); };
  const auto report = [&](std::size_t done) {
    run.reporter.progress(IndexPhase::comparing_copies, static_cast<std::int64_t>(done),
                          std::ssize(files));
  };
  const auto make_task = [&](std::size_t index) -> Crew::Task {
    return [&, id = files[index], path = store.path_of(files[index])](Workbench& bench) {
      try {
        const HashedFile file{.id = id, .hash = hash_file(path, bench.is_cancelled)};
        return Crew::Completion([&hashed, file] { hashed.push_back(file); });
      } catch (const FileError& error) {
        if (error.failure() == FileFailure::unreadable) {
          run.reporter.unreadable(path, error.what());
        }
        return Crew::Completion();
      }
    };
  };
  Pacer pacer;
  const auto advance = [&](std::size_t done) {
    report(done);
    pacer.run_if_due(commit);
  };

  report(0);
  run.crew.run(
      {.count = files.size(), .make_task = make_task, .backlog = backlog, .on_advance = advance});
  commit();
}

}  // namespace shoebox
