#include "indexing/picture_pass.h"

#include <utility>

#include "base/disk.h"
#include "indexing/read_ahead.h"
#include "indexing/settle.h"

namespace shoebox {
namespace {

/// Lasts a worker through a commit, or a grouping of faces, of up to about twenty seconds. Its
/// results would then take 6 MB.
constexpr std::size_t backlog = 256;

struct Look {
  PictureResult picture;
  FaceResult faces;
};

class PicturePass {
 public:
  PicturePass(Run& run, const PictureModel& model, FacePass& faces, std::span<const ItemId> items)
      : run_(run), model_(model), faces_(faces), items_(items) {}

  std::int64_t run() {
    report(0);
    try {
      run_.crew.run({.count = items_.size(),
                     .make_task = [this](std::size_t index) { return make_task(items_[index]); },
                     .backlog = backlog,
                     .on_advance = [this](std::size_t done) { advance(done); }});
    } catch (const Stopped&) {
      // One worker was still loading the model. What the others have done counts.
      commit();
      return embedded_;
    }
    commit();
    return embedded_;
  }

 private:
  Crew::Task make_task(ItemId item) {
    const PictureJob job = run_.library.pictures().job_for(item);
    return read_ahead_.prepare(job, [this, job](Workbench& bench) {
      for (const StoredFile& copy : job.copies) {
        if (auto picture = read(job, copy, bench)) {
          return Crew::Completion(
              [this, done = std::move(*picture)]() mutable { accept(std::move(done)); });
        }
      }
      return Crew::Completion();
    });
  }

  /// Runs on a worker. Empty when this copy cannot be read just now.
  std::optional<Look> read(const PictureJob& job, const StoredFile& copy, Workbench& bench) {
    if (!can_be_reached(copy.path, bench.is_cancelled)) {
      return std::nullopt;
    }
    try {
      return look_at(job, copy, bench);
    } catch (const FileError& error) {
      // The signal that stops a run may have ended the decoder too, which is no fault of the file.
      if (bench.is_cancelled() || error.failure() == FileFailure::vanished) {
        return std::nullopt;
      }
      run_.reporter.unreadable(copy.path, error.what());
      return is_lasting(error.failure()) ? without_picture(job, copy, error, bench) : std::nullopt;
    }
  }

  Look look_at(const PictureJob& job, const StoredFile& copy, Workbench& bench) {
    const DecodeRequest request{.square_side = model_.picture_side,
                                .orientation = job.orientation,
                                .picture_side = faces_.picture_side(),
                                .crops_square = model_.crops_pictures};
    Decoded decoded = bench.decoder.decode(copy.path, request);
    for (const std::string& warning : decoded.warnings) {
      run_.reporter.remark_on(copy.path, warning);
    }
    if (!bench.embed) {
      bench.embed = model_.make_embedder();
    }
    return {{.item = job.item,
             .file = {.id = copy.id, .hash = decoded.hash},
             .thumbnail = decoded.thumbnail,
             .embedding = bench.embed(decoded.square)},
            faces_.search(job.item, copy.path, request, decoded, bench)};
  }

  static std::optional<Look> without_picture(const PictureJob& job, const StoredFile& copy,
                                             const FileError& problem, Workbench& bench) {
    try {
      return Look{{.item = job.item,
                   .file = {.id = copy.id, .hash = hash_file(copy.path, bench.is_cancelled)},
                   .problem = problem.what()},
                  {.item = job.item}};
    } catch (const FileError&) {
      return std::nullopt;
    }
  }

  void accept(Look look) {
    embedded_ += look.picture.problem ? 0 : 1;
    pictures_.push_back(std::move(look.picture));
    found_faces_.push_back(std::move(look.faces));
  }

  void advance(std::size_t done) {
    report(done);
    pacer_.run_if_due([this] { commit(); });
  }

  void report(std::size_t done) {
    run_.reporter.progress(IndexPhase::reading_pictures, static_cast<std::int64_t>(done),
                           static_cast<std::int64_t>(items_.size()));
  }

  void commit() {
    run_.library.pictures().store(std::exchange(pictures_, {}));
    faces_.store(std::exchange(found_faces_, {}));
    run_.library.publish();
    settle_new_corrections(run_);
  }

  Run& run_;
  const PictureModel& model_;
  FacePass& faces_;
  std::span<const ItemId> items_;
  std::vector<PictureResult> pictures_;
  std::vector<FaceResult> found_faces_;
  std::int64_t embedded_ = 0;
  Pacer pacer_;
  ReadAhead read_ahead_{ReadAhead::for_pictures(run_.crew)};
};

}  // namespace

std::int64_t read_pictures(Run& run, const PictureModel& model, FacePass& faces,
                           std::span<const ItemId> items) {
  return items.empty() ? 0 : PicturePass(run, model, faces, items).run();
}

}  // namespace shoebox
