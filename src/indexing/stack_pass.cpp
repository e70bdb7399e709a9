#include "indexing/stack_pass.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "catalog/catalog.h"
#include "indexing/near_bits.h"
#include "perceive/sameness.h"
#include "perceive/thumbnail.h"

namespace shoebox {
namespace {

constexpr int sketches_per_commit = 500;
/// Bounds the work on thousands of pictures of one scene.
constexpr std::size_t most_comparisons = 32;

/// About how large it would be as a JPEG.
double weight_of(const Sketch& sketch) {
  constexpr double saving_of_newer_formats = 4;
  const bool is_newer = sketch.format == MediaFormat::heic || sketch.format == MediaFormat::avif ||
                        sketch.format == MediaFormat::jxl;
  return static_cast<double>(sketch.bytes) * (is_newer ? saving_of_newer_formats : 1);
}

/// By sizes and metadata alone. It never holds both ways, nor round a circle.
bool could_be_made_from(const Sketch& copy, const Sketch& original) {
  constexpr double shape_tolerance = 0.01;
  constexpr double largest_scale = 0.95;
  // The frames of a burst differ less than this in their bytes.
  constexpr double largest_weight = 0.7;
  if (copy.capture_time && copy.capture_time != original.capture_time) {
    return false;
  }
  if (copy.width == original.width && copy.height == original.height) {
    return weight_of(copy) < largest_weight * weight_of(original);
  }
  const double across = static_cast<double>(copy.width) / original.width;
  const double down = static_cast<double>(copy.height) / original.height;
  return across <= largest_scale && std::abs(across / down - 1) <= shape_tolerance;
}

class StackPass {
 public:
  explicit StackPass(Run& run)
      : run_(run), store_(run.library.stacks()), catalog_(run.library.folder()) {
    store_.visit_bits([this](std::int64_t serial, std::uint64_t bits) { know(serial, bits); });
  }

  void run(std::int64_t total) {
    std::int64_t done = 0;
    while (!run_.is_stopped()) {
      std::vector<Sketch> sketches = store_.unsketched(sketches_per_commit);
      if (sketches.empty()) {
        return;
      }
      add_bits(sketches);
      const std::vector<Recompression> found = compare_with_earlier(sketches);
      if (run_.is_stopped()) {
        return;
      }
      store_.store(sketches, found);
      done += std::ssize(sketches);
      if (total > sketches_per_commit) {
        run_.reporter.progress(IndexPhase::comparing_copies, done, total);
      }
    }
  }

 private:
  [[nodiscard]] Picture thumbnail_of(const Sketch& sketch) const {
    return decode_thumbnail(catalog_.thumbnail(sketch.item).value_or(""));
  }

  /// Runs `work` on the workers, for each number below the count.
  void share_out(std::size_t count, const std::function<void(std::size_t)>& work) {
    const auto make_task = [&work](std::size_t index) -> Crew::Task {
      return [&work, index](Workbench&) {
        work(index);
        return Crew::Completion();
      };
    };
    run_.crew.run({.count = count,
                   .make_task = make_task,
                   .backlog = sketches_per_commit,
                   .on_advance = [](std::size_t) {}});
  }

  void add_bits(std::span<Sketch> sketches) {
    share_out(sketches.size(), [&](std::size_t index) {
      Sketch& sketch = sketches[index];
      if (sketch.format != MediaFormat::video && std::min(sketch.width, sketch.height) > 0) {
        sketch.bits = sketch_of(thumbnail_of(sketch));
      }
    });
  }

  void know(std::int64_t serial, std::uint64_t bits) {
    serials_.push_back(serial);
    known_.add(bits);
  }

  /// Adds them to those known.
  std::vector<Recompression> compare_with_earlier(std::span<const Sketch> sketches) {
    details_.clear();
    std::vector<std::vector<const Sketch*>> candidates(sketches.size());
    for (std::size_t index = 0; index < sketches.size(); ++index) {
      if (const Sketch& sketch = sketches[index]; sketch.bits) {
        candidates[index] = candidates_for(sketch);
        know(sketch.serial, *sketch.bits);
      }
    }
    std::vector<std::vector<Recompression>> of_each(sketches.size());
    share_out(sketches.size(), [&](std::size_t index) {
      of_each[index] = compare(sketches[index], candidates[index]);
    });
    std::vector<Recompression> found;
    for (const auto& some : of_each) {
      found.insert(found.end(), some.begin(), some.end());
    }
    return found;
  }

  [[nodiscard]] std::vector<Recompression> compare(
      const Sketch& sketch, std::span<const Sketch* const> candidates) const {
    const Picture picture = candidates.empty() ? Picture() : thumbnail_of(sketch);
    std::vector<Recompression> found;
    for (const Sketch* other : candidates) {
      const Picture others = thumbnail_of(*other);
      if (picture.bytes.empty() || others.bytes.empty()) {
        continue;
      }
      if (const PixelDifference difference = compare_pixels(picture, others);
          difference.is_noise()) {
        const bool is_copy = could_be_made_from(sketch, *other);
        found.push_back({.copy = is_copy ? sketch.serial : other->serial,
                         .original = is_copy ? other->serial : sketch.serial,
                         .difference = difference.mean});
      }
    }
    return found;
  }

  /// The nearest first.
  std::vector<const Sketch*> candidates_for(const Sketch& sketch) {
    std::vector<const Sketch*> candidates;
    for (const NearBits::Near near : known_.find(*sketch.bits)) {
      const auto [entry, is_new] = details_.try_emplace(near.place);
      if (is_new) {
        entry->second = store_.details_of(serials_[near.place]);
      }
      const std::optional<Sketch>& other = entry->second;
      if (other && (could_be_made_from(sketch, *other) || could_be_made_from(*other, sketch))) {
        candidates.push_back(&*other);
      }
      if (candidates.size() == most_comparisons) {
        break;
      }
    }
    return candidates;
  }

  Run& run_;
  StackStore store_;
  Catalog catalog_;
  NearBits known_;
  /// These two go by place in `known_`. Details are read only of those that come up as near.
  std::vector<std::int64_t> serials_;
  std::unordered_map<std::uint32_t, std::optional<Sketch>> details_;
};

}  // namespace

void find_stacks(Run& run) {
  const std::int64_t total = run.library.stacks().count_unsketched();
  if (total > 0 && !run.is_stopped()) {
    StackPass(run).run(total);
  }
}

}  // namespace shoebox
