#include "query/sight/calibration.h"

#include <algorithm>
#include <cmath>

#include "query/sight/arithmetic.h"

namespace shoebox::sight {
namespace {

/// Of the cosines between a vector and the vocabulary's words.
struct Spread {
  float mean = 0;
  float deviation = 0;
};

// The default model's: for a photo, and for the vocabulary's own centre. See docs/model.md.
constexpr Spread usual_for_photo{.mean = 0.026F, .deviation = 0.0217F};
constexpr Spread usual_for_centre{.mean = 0.820F, .deviation = 0.0161F};

/// Beyond this, the pictures or the model are too odd to tell anything by.
constexpr float largest_gain = 4;
constexpr std::uint64_t sampled_pictures = 64;

Spread spread_of(std::span<const float> vector, const Vocabulary& vocabulary) {
  float squares = 0;
  for (const Embedding& offset : vocabulary.offsets) {
    const float departure = dot(offset, vector);
    squares += departure * departure;
  }
  return {dot(vocabulary.centre, vector), std::sqrt(squares / vocabulary.offsets.size())};
}

float gain_between(const Spread& own, const Spread& usual) {
  return usual.deviation / std::max(own.deviation, usual.deviation / largest_gain);
}

}  // namespace

Calibration::Calibration(const Vocabulary& vocabulary, std::span<const Embedding> pictures) {
  if (pictures.empty()) {
    return;
  }
  Spread for_photo;
  for (const Embedding& picture : pictures) {
    const Spread spread = spread_of(picture, vocabulary);
    for_photo.mean += spread.mean / pictures.size();
    for_photo.deviation += spread.deviation / pictures.size();
  }
  gain_ = gain_between(for_photo, usual_for_photo);
  bias_ = PhraseReader::centre_kept * (usual_for_photo.mean - gain_ * for_photo.mean);

  const Spread for_centre = spread_of(vocabulary.centre, vocabulary);
  generality_gain_ = gain_between(for_centre, usual_for_centre);
  generality_bias_ = usual_for_centre.mean - generality_gain_ * for_centre.mean;
}

Description Calibration::applied_to(Description description) const {
  for (float& value : description.direction) {
    value *= gain_;
  }
  description.bias = bias_;
  description.generality = generality_gain_ * description.generality + generality_bias_;
  return description;
}

std::vector<Embedding> sample_pictures(const Snapshot& snapshot) {
  const std::uint64_t total = snapshot.embedded().cardinality();
  const std::uint64_t count = std::min(total, sampled_pictures);
  std::vector<Embedding> pictures;
  for (std::uint64_t index = 0; index < count; ++index) {
    Row row = 0;
    snapshot.embedded().select(index * total / count, &row);
    pictures.push_back(snapshot.embedding(row));
  }
  return pictures;
}

}  // namespace shoebox::sight
