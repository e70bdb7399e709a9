#include "query/sight/scenery.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "catalog/row_sets.h"
#include "query/sight/arithmetic.h"
#include "query/sight/calibration.h"
#include "world/folding.h"

namespace shoebox::sight {
namespace {

/// About the scale that the model was trained with.
constexpr float log_odds_per_evidence = 100;
constexpr float least_hint = 0.045F;
/// So many vectors stay in the processor's cache while every scene is tried on them.
constexpr std::size_t rows_per_batch = 512;

constexpr float least_tag_evidence = 0.068F;
constexpr float least_share_of_best_tag = 0.82F;
constexpr std::size_t most_tags = 4;

std::string without_article(std::string key) {
  for (const std::string_view article : {"the ", "a ", "an "}) {
    if (key.starts_with(article)) {
      return key.substr(article.size());
    }
  }
  return key;
}

void turn_into_chances(std::vector<float>& evidence) {
  const float best = std::ranges::max(evidence);
  float total = 0;
  for (float& value : evidence) {
    value = std::exp(log_odds_per_evidence * (value - best));
    total += value;
  }
  for (float& value : evidence) {
    value /= total;
  }
}

}  // namespace

Scenery::Scenery(Vocabulary vocabulary, const EmbedPhrases& vectors_of)
    : venues_(shipped_venues()),
      words_(shipped_vocabulary().english),
      themes_(shipped_themes()),
      vocabulary_(std::move(vocabulary)) {
  std::vector<std::string> phrases{"a beautiful, well composed photograph",
                                   "a badly framed accidental snapshot"};
  for (const VenueKind& venue : venues_) {
    phrases.insert(phrases.end(), venue.scenes.begin(), venue.scenes.end());
  }
  const std::vector<Embedding> vectors = vectors_of(phrases);
  composure_ = difference(vectors[0], vectors[1]);
  for (auto scene = vectors.begin() + 2; const VenueKind& venue : venues_) {
    auto& offsets = scenes_.emplace_back();
    while (offsets.size() < venue.scenes.size()) {
      offsets.push_back(difference(*scene++, vocabulary_.centre));
    }
  }
}

Scenery Scenery::for_model(const EmbeddingModel& model, const OnPreparation& on_progress) {
  std::optional<PhraseEmbedder> embedder;
  const EmbedPhrases embed = [&](std::span<const std::string> phrases) {
    if (!embedder) {
      embedder.emplace(model);
    }
    return embedder->embed(phrases);
  };
  const VocabularyCache cache = user_cache_for(model);
  return {load_vocabulary(shipped_vocabulary(), cache, embed, on_progress),
          [&](std::span<const std::string> phrases) {
            return load_vectors(phrases, cache, embed, on_progress);
          }};
}

void Scenery::calibrate(std::span<const Embedding> pictures) {
  if (pictures.empty()) {
    return;
  }
  const float gain = Calibration(vocabulary_, pictures).gain();
  const auto amplify = [gain](std::vector<Embedding>& offsets) {
    for (Embedding& offset : offsets) {
      std::ranges::for_each(offset, [gain](float& value) { value *= gain; });
    }
  };
  amplify(vocabulary_.offsets);
  std::ranges::for_each(scenes_, amplify);
}

std::optional<std::size_t> Scenery::venue_named(std::string_view phrase) const {
  const std::string wanted = without_article(name_key(phrase));
  const auto is_wanted = [&](const std::string& name) {
    return wanted == name || wanted == name + "s" || wanted == name + "es" ||
           (name.ends_with('y') && wanted == name.substr(0, name.size() - 1) + "ies");
  };
  for (std::size_t venue = 0; venue < venues_.size(); ++venue) {
    if (std::ranges::any_of(venues_[venue].names, is_wanted)) {
      return venue;
    }
  }
  return std::nullopt;
}

RowSet Scenery::hinting_at(std::size_t venue, const Snapshot& snapshot, const RowSet& rows) const {
  RowSet looked_at = rows & snapshot.embedded();
  RowSet hints;
  for (const Embedding& scene : scenes_[venue]) {
    const std::vector<float> evidence = snapshot.similarities(scene, looked_at);
    auto value = evidence.begin();
    hints |= rows_where(looked_at, [&value](Row) { return *value++ >= least_hint; });
    looked_at -= hints;
  }
  return hints;
}

void Scenery::add_chances(const Snapshot& snapshot, const RowSet& rows,
                          VenueChances& chances) const {
  std::vector table(rows.cardinality(), std::vector(venues_.size(), -1.0F));
  for (std::size_t venue = 0; venue < venues_.size(); ++venue) {
    for (const Embedding& scene : scenes_[venue]) {
      for (auto line = table.begin(); const float evidence : snapshot.similarities(scene, rows)) {
        float& best = (*line++)[venue];
        best = std::max(best, evidence);
      }
    }
  }
  for (auto line = table.begin(); const Row row : rows) {
    turn_into_chances(*line);
    chances.emplace(row, std::move(*line++));
  }
}

VenueChances Scenery::chances(const Snapshot& snapshot, const RowSet& rows) const {
  VenueChances chances;
  RowSet batch;
  for (const Row row : rows& snapshot.embedded()) {
    batch.add(row);
    if (batch.cardinality() == rows_per_batch) {
      add_chances(snapshot, std::exchange(batch, {}), chances);
    }
  }
  add_chances(snapshot, batch, chances);
  return chances;
}

std::vector<Tag> Scenery::tags(std::span<const float> picture) const {
  std::vector<Tag> tags;
  for (std::size_t word = 0; word < words_.size(); ++word) {
    const float evidence = dot(vocabulary_.offsets[word], picture);
    if (evidence < least_tag_evidence) {
      continue;
    }
    const auto found = themes_.find(words_[word]);
    if (const std::string theme = found == themes_.end() ? "" : found->second; theme != "vague") {
      tags.push_back({.phrase = words_[word], .theme = theme, .evidence = evidence});
    }
  }
  std::ranges::stable_sort(tags, std::greater{}, &Tag::evidence);
  tags.resize(std::min(tags.size(), most_tags));
  while (!tags.empty() && tags.back().evidence < least_share_of_best_tag * tags.front().evidence) {
    tags.pop_back();
  }
  return tags;
}

bool Scenery::is_well_composed(std::span<const float> picture) const {
  return dot(composure_, picture) > 0;
}

}  // namespace shoebox::sight
