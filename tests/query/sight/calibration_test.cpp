#include "query/sight/calibration.h"

#include <random>

#include <gtest/gtest.h>

#include "query/sight/arithmetic.h"

namespace shoebox::sight {
namespace {

/// Random words and pictures. `scale` multiplies every cosine between them, and `shared` squared is
/// added to it, as when two models differ in temperature and in the gap between their towers.
struct ImaginedModel {
  ImaginedModel(float scale, float shared) {
    std::mt19937 generator(7);
    std::normal_distribution<float> normal(0, 0.12F);
    const auto draw = [&](float factor) {
      Embedding vector(64);
      std::ranges::generate(vector, [&] { return factor * normal(generator); });
      vector.push_back(shared);
      return vector;
    };
    std::generate_n(std::back_inserter(words), 50, [&] { return draw(scale); });
    std::generate_n(std::back_inserter(pictures), 10, [&] { return draw(1); });
    vocabulary.centre = mean_of(words);
    for (const Embedding& word : words) {
      vocabulary.offsets.push_back(difference(word, vocabulary.centre));
    }
  }

  [[nodiscard]] Description describe(std::size_t word) const {
    Description description{words[word], dot(words[word], vocabulary.centre)};
    add_scaled(description.direction, PhraseReader::centre_kept - 1, vocabulary.centre);
    return description;
  }

  std::vector<Embedding> words;
  std::vector<Embedding> pictures;
  Vocabulary vocabulary;
};

TEST(Calibration, ModelsThatDifferOnlyInRangeGiveTheSameEvidence) {
  const ImaginedModel one(1, 0);
  const ImaginedModel other(0.6F, 0.5F);
  for (std::size_t index = 0; index < one.pictures.size(); ++index) {
    const auto judge = [index](const ImaginedModel& model) {
      const Description description =
          Calibration(model.vocabulary, model.pictures).applied_to(model.describe(index));
      return std::pair(dot(description.direction, model.pictures[index]) + description.bias,
                       description.generality);
    };
    EXPECT_NEAR(judge(one).first, judge(other).first, 1e-5);
    EXPECT_NEAR(judge(one).second, judge(other).second, 1e-4);
  }
}

TEST(Calibration, WithoutPicturesItChangesNothing) {
  const ImaginedModel model(0.6F, 0.5F);
  const Description same = Calibration(model.vocabulary, {}).applied_to(model.describe(0));
  EXPECT_EQ(same.direction, model.describe(0).direction);
  EXPECT_EQ(same.generality, model.describe(0).generality);
  EXPECT_EQ(same.bias, 0);
}

}  // namespace
}  // namespace shoebox::sight
