#include "query/sight/model_sight.h"

#include <algorithm>
#include <cmath>
#include <list>
#include <optional>
#include <utility>

namespace shoebox {
namespace {

constexpr std::size_t remembered_phrases = 256;

/// Abstain unless the best reaches `best`; keep what is above `least` and `within` of the best.
struct Edge {
  float best;
  float least;
  float within;
  float doubt;
};
constexpr Edge phrase_edge{.best = 0.103F, .least = 0.087F, .within = 0.04F, .doubt = 0.01F};
constexpr Edge example_edge{.best = 0.8F, .least = 0.8F, .within = 1.0F, .doubt = 0.04F};

Sighting cut(const Snapshot& snapshot, std::span<const float> query, const RowSet& candidates,
             const Edge& edge) {
  Sighting sighting{.scores = std::vector<float>(snapshot.row_limit())};
  const RowSet rows = candidates & snapshot.embedded();
  if (rows.isEmpty()) {
    return sighting;
  }
  const std::vector<float> similarities = snapshot.similarities(query, rows);
  const float best = std::ranges::max(similarities);
  const float line = best < edge.best ? edge.best : std::max(edge.least, best - edge.within);
  auto similarity = similarities.begin();
  for (const Row row : rows) {
    const float margin = (*similarity++ - line) / edge.doubt;
    const float score = 0.5F + 0.5F * margin / (1 + std::abs(margin));
    sighting.scores[row] = score;
    if (score >= 0.5F) {
      sighting.matches.add(row);
    } else if (margin > -1) {
      sighting.doubtful.add(row);
    }
  }
  return sighting;
}

class ModelSight final : public Sight {
 public:
  explicit ModelSight(EmbeddingModel model) : model_(std::move(model)) {}

  Sighting find(const Snapshot& snapshot, const std::string& phrase, const RowSet& candidates,
                std::span<const std::string> /*rivals*/) override {
    return cut(snapshot, vector_of(phrase), candidates, phrase_edge);
  }

  Sighting find_like(const Snapshot& snapshot, std::span<const float> example,
                     const RowSet& candidates) override {
    return cut(snapshot, example, candidates, example_edge);
  }

 private:
  using Entry = std::pair<std::string, Embedding>;

  const Embedding& vector_of(const std::string& phrase) {
    const auto known = std::ranges::find(recent_, phrase, &Entry::first);
    if (known != recent_.end()) {
      recent_.splice(recent_.begin(), recent_, known);
      return known->second;
    }
    if (!embedder_) {
      embedder_.emplace(model_);
    }
    recent_.emplace_front(phrase, embedder_->embed("a photo of " + phrase + "."));
    if (recent_.size() > remembered_phrases) {
      recent_.pop_back();
    }
    return recent_.front().second;
  }

  EmbeddingModel model_;
  std::optional<PhraseEmbedder> embedder_;
  std::list<Entry> recent_;
};

}  // namespace

std::unique_ptr<Sight> make_model_sight(const EmbeddingModel& model) {
  return std::make_unique<ModelSight>(model);
}

void prepare_sight(const EmbeddingModel& model,
                   const std::function<void(const PreparationProgress&)>& /*on_progress*/) {
  static_cast<void>(PhraseEmbedder(model).embed("a photo."));
}

}  // namespace shoebox
