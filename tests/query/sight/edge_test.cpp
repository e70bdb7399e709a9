#include "query/sight/edge.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <utility>

#include <gtest/gtest.h>

#include "query/sight/arithmetic.h"
#include "query/sight/model_sight.h"

namespace shoebox::sight {
namespace {

/// A library that holds vectors and nothing else. An empty vector is a photo not yet looked at.
class VectorSnapshot final : public Snapshot {
 public:
  explicit VectorSnapshot(std::vector<Embedding> vectors) : vectors_(std::move(vectors)) {
    for (Row row = 0; row < vectors_.size(); ++row) {
      all_.add(row);
      if (!vectors_[row].empty()) {
        embedded_.add(row);
      }
    }
  }

  Row row_limit() const override { return vectors_.size(); }
  const RowSet& all() const override { return all_; }
  ItemId item(Row row) const override { return ItemId{row}; }
  std::optional<Row> row_of(ItemId item) const override { return static_cast<Row>(item); }
  Moment moment(Row /*row*/) const override { return {}; }
  std::optional<std::uint32_t> event(Row /*row*/) const override { return std::nullopt; }
  std::span<const PlaceId> places() const override { return {}; }
  RowSet in_place(PlaceId /*place*/) const override { return {}; }
  const std::string& embedding_model() const override { return model_; }
  const RowSet& embedded() const override { return embedded_; }
  std::vector<float> embedding(Row row) const override { return vectors_[row]; }
  std::vector<float> similarities(std::span<const float> query, const RowSet& rows) const override {
    EXPECT_TRUE(rows.isSubset(embedded_));
    std::vector<float> products;
    for (const Row row : rows) {
      products.push_back(dot(query, vectors_[row]));
    }
    return products;
  }

 private:
  std::vector<Embedding> vectors_;
  RowSet all_;
  RowSet embedded_;
  std::string model_;
};

/// With this description, a one-dimensional vector is its own evidence.
Description ordinary_phrase() {
  return {.direction = {1}, .generality = 0.8F, .familiarity = 0.6F};
}

Sighting sight_all(std::vector<Embedding> evidence) {
  const VectorSnapshot library(std::move(evidence));
  return find_description(library, ordinary_phrase(), library.all());
}

/// Evidence in wrong pictures, spread about as it is in real albums.
std::vector<Embedding> unrelated_photos(std::size_t count, unsigned seed = 1) {
  std::mt19937 random(seed);
  std::normal_distribution<float> spread(-0.005F, 0.016F);
  std::vector<Embedding> photos(count);
  std::ranges::generate(photos, [&] { return Embedding{spread(random)}; });
  return photos;
}

TEST(Edge, KeepsTheGoodPicturesAndSetsNearMissesApart) {
  const Sighting sighting = sight_all({{0.01F}, {0.11F}, {0.09F}, {0.072F}, {0.04F}});
  EXPECT_EQ(sighting.matches, RowSet({1, 2}));
  EXPECT_EQ(sighting.doubtful, RowSet({3}));
}

TEST(Edge, AbstainsWhenNothingIsGoodAtAnySize) {
  for (const std::size_t size : {1, 5, 50, 1'000, 100'000}) {
    EXPECT_TRUE(sight_all(unrelated_photos(size)).matches.isEmpty()) << size;
  }
}

TEST(Edge, FindsOnePhotoAtAnySize) {
  for (const std::size_t size : {1, 5, 50, 1'000, 100'000}) {
    auto photos = unrelated_photos(size);
    photos[0] = {0.11F};
    EXPECT_EQ(sight_all(std::move(photos)).matches, RowSet({0})) << size;
  }
}

TEST(Edge, KeepsEveryPhotoWhenAllMatch) {
  for (const std::size_t size : {3, 3'000}) {
    std::vector<Embedding> photos(size, {0.085F});
    photos[0] = {0.105F};
    EXPECT_EQ(sight_all(std::move(photos)).matches.cardinality(), size);
  }
}

TEST(Edge, APerfectPictureDoesNotPushOutGoodOnes) {
  EXPECT_EQ(sight_all({{0.2F}, {0.105F}, {0.03F}}).matches, RowSet({0, 1}));
}

TEST(Edge, AsksForLessEvidenceWhenAFilterLeftFewPhotos) {
  auto photos = unrelated_photos(5'000);
  photos[2] = {0.064F};
  const VectorSnapshot library(std::move(photos));
  EXPECT_TRUE(find_description(library, ordinary_phrase(), library.all()).matches.isEmpty());
  EXPECT_EQ(find_description(library, ordinary_phrase(), RowSet({1, 2, 3})).matches, RowSet({2}));
}

TEST(Edge, JudgesOnlyCandidatesThatWereLookedAt) {
  const VectorSnapshot library({{0.12F}, {}, {0.12F}});
  const Sighting sighting = find_description(library, ordinary_phrase(), RowSet({1, 2}));
  EXPECT_EQ(sighting.matches, RowSet({2}));
  EXPECT_EQ(sighting.scores[0], 0);
  EXPECT_EQ(sighting.scores[1], 0);
  EXPECT_EQ(find_description(library, ordinary_phrase(), RowSet({1})).scores[2], 0);
}

TEST(Edge, AScanThatIsCarriedOnJudgesAsAFreshOneDoes) {
  auto photos = unrelated_photos(300);
  photos[2] = {0.064F};
  photos[200] = {0.15F};
  const VectorSnapshot library(std::move(photos));
  Scan scan(library, ordinary_phrase().direction);
  for (const RowSet& rows : {RowSet({1, 2, 3}), library.all(), RowSet({2, 7})}) {
    const Sighting carried_on = find_description(scan, ordinary_phrase(), rows);
    const Sighting fresh = find_description(library, ordinary_phrase(), rows);
    EXPECT_FALSE(fresh.matches.isEmpty());
    EXPECT_EQ(carried_on.matches, fresh.matches);
    for (const Row row : library.all()) {
      ASSERT_EQ(carried_on.scores[row], fresh.scores[row]);
    }
  }
}

TEST(Edge, ScoresFollowTheEvidenceAndReachAHalfForExactlyTheMatches) {
  for (unsigned seed = 0; seed < 50; ++seed) {
    auto photos = unrelated_photos(40, seed);
    std::ranges::sort(photos);
    for (Embedding& photo : photos) {
      photo[0] *= 0.5F + seed / 12.0F;
    }
    const Sighting sighting = sight_all(photos);
    EXPECT_GT(sighting.scores[0], 0) << "seed " << seed;
    EXPECT_FALSE(sighting.matches.intersect(sighting.doubtful)) << "seed " << seed;
    for (Row row = 0; row < photos.size(); ++row) {
      EXPECT_TRUE(row == 0 || sighting.scores[row - 1] <= sighting.scores[row]) << "seed " << seed;
      EXPECT_EQ(sighting.scores[row] >= 0.5F, sighting.matches.contains(row)) << "seed " << seed;
    }
  }
}

TEST(Edge, AnExampleFindsOnlyCloseResemblances) {
  const VectorSnapshot library({{1}, {0.88F}, {0.8F}, {0.6F}, {}});
  const Sighting sighting = find_example(library, Embedding{1}, library.all());
  EXPECT_EQ(sighting.matches, RowSet({0, 1}));
  EXPECT_EQ(sighting.doubtful, RowSet({2}));
}

using Colour = std::array<std::uint8_t, 3>;

/// A disc or a square on white.
std::vector<std::uint8_t> draw(int side, Colour colour, bool is_round) {
  const int radius = side / 3;
  std::vector<std::uint8_t> pixels;
  for (int down = -side / 2; down < side / 2; ++down) {
    for (int across = -side / 2; across < side / 2; ++across) {
      const bool is_inside = is_round ? down * down + across * across < radius * radius
                                      : std::max(std::abs(down), std::abs(across)) < radius;
      const Colour pixel = is_inside ? colour : Colour{255, 255, 255};
      pixels.insert(pixels.end(), pixel.begin(), pixel.end());
    }
  }
  return pixels;
}

TEST(ModelSight, FindsWhatIsDrawnAndNothingElse) {
  const EmbeddingModel model(ModelSettings{});
  PictureEmbedder embedder(model);
  const int side = model.picture_side();
  const VectorSnapshot library({embedder.embed(draw(side, {220, 0, 0}, true)),
                                embedder.embed(draw(side, {0, 0, 220}, false)),
                                embedder.embed(draw(side, {255, 255, 255}, false))});
  const auto judge = make_model_sight(model);
  const auto matches = [&](const std::string& phrase) {
    return judge->find(library, phrase, library.all(), {}).matches;
  };
  EXPECT_EQ(matches("a red circle"), RowSet({0}));
  EXPECT_EQ(matches("红色的圆形"), RowSet({0}));
  EXPECT_EQ(matches("蓝色正方形"), RowSet({1}));
  // The glossary does not trust 呈, so the model reads this one itself.
  EXPECT_EQ(matches("呈红色的圆形"), RowSet({0}));
  EXPECT_EQ(matches("ein blaues Quadrat"), RowSet({1}));
  EXPECT_TRUE(matches("a walrus").isEmpty());
  EXPECT_TRUE(matches("海象").isEmpty());
}

TEST(Faintness, AMatchWithLittleEvidenceIsFaint) {
  const Sighting faint = sight_all({{0.07F}, {0.0F}});
  EXPECT_TRUE(faint.matches.contains(0));
  EXPECT_TRUE(faint.is_faint);
  EXPECT_FALSE(sight_all({{0.12F}, {0.0F}}).is_faint);
}

}  // namespace
}  // namespace shoebox::sight
