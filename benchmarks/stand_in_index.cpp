// Indexes as Shoebox does, but with a trivial model, so that scaling.py can follow its memory.
//   stand_in_index LIBRARY FOLDER [WORKERS MILLISECONDS]
// With the last two, the model sleeps for so long, which lets a few cores stand in for many. It
// then prints the rate of each stage, and the processor time of the coordinating thread.
#include <cstdio>
#include <ctime>
#include <map>
#include <thread>

#include <fmt/format.h>

#include "indexing/picture_model.h"

namespace shoebox {
namespace {

namespace fs = std::filesystem;

constexpr int stand_in_side = 16;
constexpr int stand_in_dimensions = stand_in_side * stand_in_side * 3;
const IndexOptions options{.skips_faces = true, .skips_ocr = true};

Embedding take_pixels(std::span<const std::uint8_t> pixels) {
  return {pixels.begin(), pixels.end()};
}

/// Its vectors are as long as the real model's.
PictureModel stand_in_model(const ModelSettings& /*settings*/) {
  return {.name = "stand-in",
          .dimensions = stand_in_dimensions,
          .picture_side = stand_in_side,
          .make_embedder = [] { return EmbedPicture(take_pixels); }};
}

struct Times {
  double elapsed = 0;
  /// The processor time of the calling thread.
  double coordinating = 0;

  static Times now() {
    const auto seconds_on = [](clockid_t clock) {
      timespec time{};
      ::clock_gettime(clock, &time);
      return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
    };
    return {seconds_on(CLOCK_MONOTONIC), seconds_on(CLOCK_THREAD_CPUTIME_ID)};
  }
};

/// Gives the time since its last lap to a stage.
class Stopwatch {
 public:
  void lap(const std::string& stage) {
    const Times now = Times::now();
    stages_[stage].elapsed += now.elapsed - last_.elapsed;
    stages_[stage].coordinating += now.coordinating - last_.coordinating;
    last_ = now;
  }

  void print(double photos) const {
    fmt::print("{:<24}{:>10}{:>28}\n", "", "photos/s", "coordinator, ms a photo");
    for (const auto& [stage, times] : stages_) {
      fmt::print("{:<24}{:>10.0f}{:>28.3f}\n", stage, photos / times.elapsed,
                 1000 * times.coordinating / photos);
    }
  }

 private:
  Times last_ = Times::now();
  std::map<std::string, Times> stages_;
};

void time_crew(const fs::path& library, const fs::path& folder, std::size_t workers,
               std::chrono::milliseconds sleep) {
  const auto find_model = [sleep](const ModelSettings& settings) {
    PictureModel model = stand_in_model(settings);
    model.make_embedder = [sleep]() -> EmbedPicture {
      return [sleep](auto pixels) {
        std::this_thread::sleep_for(sleep);
        return take_pixels(pixels);
      };
    };
    return model;
  };
  Stopwatch stopwatch;
  std::string stage = "1 scan and headers";
  IndexOptions timed = options;
  timed.workers = workers;
  timed.on_progress = [&](IndexPhase phase, std::int64_t done, std::int64_t total) {
    if (phase == IndexPhase::reading_pictures) {
      stopwatch.lap(stage);
      stage = done < total ? "2 pictures" : "3 last commit, stacks";
    }
  };
  const IndexSummary summary = index_with(find_model, library, {folder}, timed);
  stopwatch.lap(stage);
  stopwatch.print(static_cast<double>(summary.embedded));
}

}  // namespace
}  // namespace shoebox

int main(int count, char** words) {
  if (count != 3 && count != 5) {
    std::fputs("Usage: stand_in_index LIBRARY FOLDER [WORKERS MILLISECONDS]\n", stderr);
    return 2;
  }
  try {
    if (count == 5) {
      shoebox::time_crew(words[1], words[2], std::stoul(words[3]),
                         std::chrono::milliseconds(std::stoi(words[4])));
    } else {
      shoebox::index_with(shoebox::stand_in_model, words[1], {words[2]}, shoebox::options);
    }
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
  return 0;
}
