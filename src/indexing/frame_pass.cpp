#include "indexing/frame_pass.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "indexing/settle.h"

namespace shoebox {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

constexpr std::size_t backlog = 4;

class FramePass {
 public:
  FramePass(Run& run, const PictureModel& model, std::vector<ItemId> videos)
      : run_(run), model_(model), videos_(std::move(videos)) {}

  void run() {
    report(0);
    try {
      run_.crew.run({.count = videos_.size(),
                     .make_task = [this](std::size_t index) { return make_task(videos_[index]); },
                     .backlog = backlog,
                     .on_advance = [this](std::size_t done) { advance(done); }});
    } catch (const Stopped&) {
      // One worker was still loading the model. What the others have done counts.
      commit();
      return;
    }
    commit();
  }

 private:
  Crew::Task make_task(ItemId video) {
    return [this, job = run_.library.pictures().job_for(video),
            duration = run_.library.frames().duration_of(video)](Workbench& bench) {
      for (const StoredFile& copy : job.copies) {
        if (auto sampled = sample(job, copy, duration, bench)) {
          return Crew::Completion([this, done = std::move(*sampled)]() mutable {
            sampled_.push_back(std::move(done));
          });
        }
      }
      return Crew::Completion();
    };
  }

  /// Runs on a worker. Empty when this copy cannot be read just now.
  std::optional<SampledVideo> sample(const PictureJob& job, const StoredFile& copy,
                                     milliseconds duration, Workbench& bench) {
    std::vector<milliseconds> times = frame_times(duration);
    const auto middle = times.begin() + std::ssize(times) / 2;
    SampledVideo video{.item = job.item, .middle = *middle};
    times.erase(middle);
    try {
      for (const milliseconds time : times) {
        if (bench.is_cancelled()) {
          return std::nullopt;
        }
        video.frames.push_back({time, embed_frame(job, copy, time, bench)});
      }
    } catch (const FileError& error) {
      if (bench.is_cancelled() || error.failure() == FileFailure::vanished) {
        return std::nullopt;
      }
      run_.reporter.unreadable(copy.path, error.what());
      if (!is_lasting(error.failure())) {
        return std::nullopt;
      }
    }
    return video;
  }

  Embedding embed_frame(const PictureJob& job, const StoredFile& copy, milliseconds time,
                        Workbench& bench) const {
    const Decoded decoded =
        bench.decoder.decode(copy.path, {.square_side = model_.picture_side,
                                         .orientation = job.orientation,
                                         .video_time = time,
                                         .wants_hash = false,
                                         .crops_square = model_.crops_pictures});
    if (!bench.embed) {
      bench.embed = model_.make_embedder();
    }
    return bench.embed(decoded.square);
  }

  void advance(std::size_t done) {
    report(done);
    pacer_.run_if_due([this] { commit(); });
  }

  void report(std::size_t done) {
    run_.reporter.progress(IndexPhase::reading_videos, static_cast<std::int64_t>(done),
                           std::ssize(videos_));
  }

  void commit() {
    run_.library.frames().store(std::exchange(sampled_, {}));
    run_.library.publish();
    settle_new_corrections(run_);
  }

  Run& run_;
  const PictureModel& model_;
  std::vector<ItemId> videos_;
  std::vector<SampledVideo> sampled_;
  Pacer pacer_;
};

}  // namespace

std::vector<milliseconds> frame_times(milliseconds duration) {
  constexpr double most_each_side = 15;
  // Only a damaged header claims more.
  duration = std::clamp<milliseconds>(duration, 0ms, 1000h);
  const double each_side =
      duration < 2s ? 0 : std::min<double>(std::sqrt(duration / 1.0s), most_each_side);
  const int count = 2 * static_cast<int>(each_side) + 1;
  std::vector<milliseconds> times;
  times.reserve(count);
  for (int part = 0; part < count; ++part) {
    times.push_back(duration * (2 * part + 1) / (2 * count));
  }
  return times;
}

void read_frames(Run& run, const PictureModel& model, const PathFilter& is_wanted) {
  std::vector<ItemId> videos = run.library.frames().unsampled(is_wanted);
  if (!videos.empty() && !run.is_stopped()) {
    FramePass(run, model, std::move(videos)).run();
  }
}

}  // namespace shoebox
