#pragma once

#include <span>
#include <string>
#include <vector>

#include "catalog/snapshot.h"
#include "query/sight/scores.h"

namespace shoebox {

namespace sight {
class Scenery;
}

/// How well some photos fit a description, and where the edge of the set lies.
struct Sighting {
  /// The photos that show it. Empty when none does.
  RowSet matches;
  /// Those that just missed the edge.
  RowSet doubtful;
  /// At least 0.5 for exactly the matches. It orders all the
  /// candidates, however poor; other rows hold 0.
  Scores scores;
  /// True when even the best match is unclear, and may only be something similar.
  bool is_faint = false;
};

/// Judges what pictures show. Candidates whose pictures have not been looked at never match.
class Sight {
 public:
  virtual ~Sight() = default;

  /// `candidates` is what the other conditions left. `rivals` are phrases that the same sentence
  /// sets against this one: in "birds, but not the ducks", each is a rival of the other.
  virtual Sighting find(const Snapshot& snapshot, const std::string& phrase,
                        const RowSet& candidates, std::span<const std::string> rivals) = 0;

  /// The candidates that resemble a picture, given as its embedding.
  virtual Sighting find_like(const Snapshot& snapshot, std::span<const float> example,
                             const RowSet& candidates) = 0;

  /// The frame of a video that shows the phrase best. Empty for a still.
  virtual std::optional<FrameFit> find_frame(const Snapshot& /*snapshot*/,
                                             const std::string& /*phrase*/, Row /*video*/) {
    return std::nullopt;
  }

  /// Until the next call, it may remember what it has seen of this snapshot, so that a phrase costs
  /// one scan however often it is asked for. Call it again for a snapshot that replaces it.
  virtual void remember_scans_of(const Snapshot& /*snapshot*/) {}

  /// What can be told of pictures without being given a phrase; null when nothing can.
  virtual const sight::Scenery* scenery() { return nullptr; }
};

}  // namespace shoebox
