#include "query/sight/model_sight.h"

#include <algorithm>
#include <list>
#include <map>
#include <optional>
#include <utility>

#include "query/sight/calibration.h"
#include "query/sight/edge.h"
#include "query/sight/phrase_reader.h"
#include "query/sight/scenery.h"

namespace shoebox {
namespace {

class ModelSight final : public Sight {
 public:
  ModelSight(EmbeddingModel model, std::vector<Embedding> sample)
      : model_(std::move(model)), sample_(std::move(sample)) {}

  Sighting find(const Snapshot& snapshot, const std::string& phrase, const RowSet& candidates,
                std::span<const std::string> rivals) override {
    if (!candidates.intersect(snapshot.embedded())) {
      return {.scores = Scores::all_zero()};
    }
    directions_.clear();
    if (&snapshot != remembered_snapshot_) {
      return sight::find_description(snapshot, describe(phrase, rivals), candidates);
    }
    Sought& sought = recall_or_start(phrase, rivals);
    return sight::find_description(sought.scan, sought.description, candidates);
  }

  void remember_scans_of(const Snapshot& snapshot) override {
    recent_.clear();
    remembered_snapshot_ = &snapshot;
  }

  Sighting find_like(const Snapshot& snapshot, std::span<const float> example,
                     const RowSet& candidates) override {
    return sight::find_example(snapshot, example, candidates);
  }

  const sight::Scenery* scenery() override {
    if (!scenery_) {
      scenery_ = sight::Scenery::for_model(model_, {});
      scenery_->calibrate(sample_);
    }
    return &*scenery_;
  }

  std::optional<FrameFit> find_frame(const Snapshot& snapshot, const std::string& phrase,
                                     Row video) override {
    if (!directions_.contains(phrase)) {
      directions_.emplace(phrase, describe(phrase, {}).direction);
    }
    return snapshot.best_frame(directions_.at(phrase), video);
  }

 private:
  struct Sought {
    std::string phrase;
    std::vector<std::string> rivals;
    sight::Description description;
    sight::Scan scan;
  };

  Sought& recall_or_start(const std::string& phrase, std::span<const std::string> rivals) {
    // Each takes four bytes a photo.
    constexpr std::size_t most_remembered = 8;
    const auto known = std::ranges::find_if(recent_, [&](const Sought& sought) {
      return sought.phrase == phrase && std::ranges::equal(sought.rivals, rivals);
    });
    if (known != recent_.end()) {
      recent_.splice(recent_.begin(), recent_, known);
      return recent_.front();
    }
    const sight::Description description = describe(phrase, rivals);
    if (recent_.size() == most_remembered) {
      recent_.pop_back();
    }
    recent_.push_front(
        {phrase, std::vector(rivals.begin(), rivals.end()), description,
         sight::Scan(*remembered_snapshot_, description.direction, description.bias)});
    return recent_.front();
  }

  sight::Description describe(const std::string& phrase, std::span<const std::string> rivals) {
    if (!reader_) {
      reader_ = sight::PhraseReader::for_model(model_, {});
      calibration_.emplace(reader_->vocabulary(), sample_);
    }
    return calibration_->applied_to(reader_->describe(phrase, rivals));
  }

  EmbeddingModel model_;
  /// Pictures to calibrate by. Empty for the default model.
  std::vector<Embedding> sample_;
  std::optional<sight::PhraseReader> reader_;
  std::optional<sight::Calibration> calibration_;
  /// Kept from one video of a search to the next.
  std::map<std::string, Embedding> directions_;
  std::optional<sight::Scenery> scenery_;
  const Snapshot* remembered_snapshot_ = nullptr;
  /// The most recently used first.
  std::list<Sought> recent_;
};

}  // namespace

std::unique_ptr<Sight> make_model_sight(const EmbeddingModel& model) {
  return std::make_unique<ModelSight>(model, std::vector<Embedding>());
}

std::unique_ptr<Sight> make_model_sight(const EmbeddingModel& model, const Snapshot& library) {
  return model.is_default() ? make_model_sight(model)
                            : std::make_unique<ModelSight>(model, sight::sample_pictures(library));
}

void prepare_sight(const EmbeddingModel& model,
                   const std::function<void(const PreparationProgress&)>& on_progress) {
  // Making these fills the caches that every later one starts from.
  sight::PhraseReader::for_model(model, on_progress);
  sight::Scenery::for_model(model, on_progress);
}

}  // namespace shoebox
