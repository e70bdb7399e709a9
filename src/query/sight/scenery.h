#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "catalog/snapshot.h"
#include "query/sight/vocabulary.h"
#include "query/sight/word_lists.h"

namespace shoebox::sight {

/// For each photo, the chance of each kind of venue by its picture alone. They add up to 1.
using VenueChances = std::unordered_map<Row, std::vector<float>>;

struct Tag {
  /// An entry of the vocabulary: "a zebra".
  std::string phrase;
  /// As in data/sight/themes.txt; empty for most.
  std::string theme;
  float evidence = 0;
};

/// Reads pictures against fixed lists of phrases, and so never waits for the text tower.
class Scenery {
 public:
  /// Reads the shipped lists. `vectors_of` embeds phrases, and `vocabulary` is the shipped one.
  Scenery(Vocabulary vocabulary, const EmbedPhrases& vectors_of);

  /// With vectors from the user's cache folder.
  static Scenery for_model(const EmbeddingModel& model, const OnPreparation& on_progress);

  /// Brings its evidence into the default model's range. See Calibration.
  void calibrate(std::span<const Embedding> pictures);

  /// The last is the kind of picture that could have been taken anywhere.
  [[nodiscard]] std::span<const VenueKind> venues() const { return venues_; }

  /// A place in venues(), for "zoo", "the Zoo" or "zoos".
  [[nodiscard]] std::optional<std::size_t> venue_named(std::string_view phrase) const;

  /// The rows whose pictures could speak for a venue. Far quicker than their chances.
  [[nodiscard]] RowSet hinting_at(std::size_t venue, const Snapshot& snapshot,
                                  const RowSet& rows) const;

  /// Leaves out the rows that have not been looked at.
  [[nodiscard]] VenueChances chances(const Snapshot& snapshot, const RowSet& rows) const;

  /// The few things that a picture plainly shows, the plainest first.
  [[nodiscard]] std::vector<Tag> tags(std::span<const float> picture) const;

  /// Whether a picture looks more like a considered photograph than like an accident.
  [[nodiscard]] bool is_well_composed(std::span<const float> picture) const;

 private:
  void add_chances(const Snapshot& snapshot, const RowSet& rows, VenueChances& chances) const;

  std::vector<VenueKind> venues_;
  /// For each venue: its scenes, less the vocabulary's centre.
  std::vector<std::vector<Embedding>> scenes_;
  std::vector<std::string> words_;
  std::map<std::string, std::string> themes_;
  Vocabulary vocabulary_;
  Embedding composure_;
};

}  // namespace shoebox::sight
