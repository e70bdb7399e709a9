#pragma once

#include <span>
#include <vector>

#include "catalog/snapshot.h"
#include "query/sight/phrase_reader.h"
#include "query/sight/vocabulary.h"

namespace shoebox::sight {

/// Brings another model's evidence into the range of the default one, which the thresholds were
/// fitted for. It needs no answers: how a picture's cosines to the vocabulary are spread says much
/// about the model, and little about the picture.
class Calibration {
 public:
  /// `pictures` are embeddings by the vocabulary's model. Without any, it changes nothing.
  Calibration(const Vocabulary& vocabulary, std::span<const Embedding> pictures);

  /// What a difference between two cosines is multiplied by.
  [[nodiscard]] float gain() const { return gain_; }

  [[nodiscard]] Description applied_to(Description description) const;

 private:
  float gain_ = 1;
  float bias_ = 0;
  float generality_gain_ = 1;
  float generality_bias_ = 0;
};

/// Enough of a library's embeddings to calibrate by, evenly spread.
std::vector<Embedding> sample_pictures(const Snapshot& snapshot);

}  // namespace shoebox::sight
