#include "perceive/embedder.h"

#include <cmath>
#include <fstream>
#include <future>
#include <numeric>
#include <random>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>
#include <sentencepiece_processor.h>

#include "models/plugins/onednn_plugin.h"
#include "models/plugins/plugin.h"
#include "models/siglip/image_tower.h"
#include "models/siglip/tokenizer.h"
#include "shoebox/error.h"
#include "support/test_folder.h"

namespace shoebox {
namespace {

using Json = nlohmann::json;

constexpr int side = 224;
constexpr std::size_t text_length = 64;

/// The lines of reference.jsonl that have all of these fields.
std::vector<Json> cases_with(std::initializer_list<const char*> fields) {
  std::ifstream file(std::string(testing::test_folder) + "/reference.jsonl");
  std::vector<Json> cases;
  for (std::string line; std::getline(file, line);) {
    const Json parsed = Json::parse(line);
    if (std::ranges::all_of(fields, [&](const char* field) { return parsed.contains(field); })) {
      cases.push_back(parsed);
    }
  }
  EXPECT_FALSE(cases.empty());
  return cases;
}

std::vector<std::uint8_t> paint(const Json& picture) {
  std::vector<std::uint8_t> pixels(side * side * 3);
  for (const auto& disc : picture["discs"].get<std::vector<std::array<int, 6>>>()) {
    for (int pixel = 0; pixel < side * side; ++pixel) {
      const int across = pixel % side - disc[0];
      const int down = pixel / side - disc[1];
      if (across * across + down * down <= disc[2] * disc[2]) {
        std::copy(disc.begin() + 3, disc.end(), &pixels[pixel * 3]);
      }
    }
  }
  return pixels;
}

double length(const Embedding& vector) {
  return std::sqrt(std::inner_product(vector.begin(), vector.end(), vector.begin(), 0.0));
}

double cosine(const Embedding& first, const Embedding& second) {
  if (first.size() != second.size()) {
    return 0;
  }
  return std::inner_product(first.begin(), first.end(), second.begin(), 0.0) / length(first) /
         length(second);
}

/// Uses the real model, and fails if it cannot be fetched.
class Embedder : public ::testing::Test {
 protected:
  const Checkpoint checkpoint = find_checkpoint({});
};

TEST_F(Embedder, KeepsTheNameThatLibrariesStore) {
  const EmbeddingModel model({});
  EXPECT_EQ(model.name(), "siglip2-70e37aa1e602a3b8");
  EXPECT_EQ(model.dimensions(), 768);
  EXPECT_TRUE(model.is_default());
  EXPECT_EQ(model.picture_side(), side);
}

TEST_F(Embedder, PicturesMatchTransformers) {
  PictureEmbedder embedder{EmbeddingModel({})};
  for (const Json& picture : cases_with({"picture"})) {
    const Embedding embedding = embedder.embed(paint(picture));
    EXPECT_NEAR(length(embedding), 1, 1e-5);
    EXPECT_GT(cosine(embedding, picture["vector"]), 0.995) << picture["picture"];
  }
}

// Without VNNI this arithmetic is never chosen, but it still runs, with smaller weights.
TEST_F(Embedder, PicturesOnOneDnnMatchTransformers) {
  const std::vector candidates{&plugin<OneDnnPlugin>().integer_arithmetic()};
  const ImageTower tower(checkpoint, candidates, {});
  const Json picture = cases_with({"picture"}).front();
  EXPECT_GT(cosine(ImagePass(tower).run(paint(picture)), picture["vector"]), 0.995);
}

TEST_F(Embedder, PhrasesMatchTransformers) {
  auto embedder =
      std::async(std::launch::async, [] { return PhraseEmbedder(EmbeddingModel({})); }).get();
  std::vector<std::string> phrases;
  const std::vector<Json> cases = cases_with({"phrase", "vector"});
  std::ranges::transform(cases, std::back_inserter(phrases),
                         [](const Json& known) { return known["phrase"]; });
  const std::vector<Embedding> together = embedder.embed(phrases);
  ASSERT_EQ(together.size(), phrases.size());
  for (std::size_t index = 0; index < phrases.size(); ++index) {
    const Embedding alone = embedder.embed(phrases[index]);
    EXPECT_NEAR(length(alone), 1, 1e-5);
    EXPECT_GT(cosine(alone, cases[index]["vector"]), 0.998) << phrases[index];
    EXPECT_GT(cosine(together[index], cases[index]["vector"]), 0.998) << phrases[index];
  }
  EXPECT_TRUE(embedder.embed(std::span<const std::string>()).empty());
}

TEST_F(Embedder, APictureGetsOneVectorOnAnyThreadAndInAnyOrder) {
  const EmbeddingModel model({});
  const std::vector<Json> pictures = cases_with({"picture"});
  const auto embed_after = [&](const Json& earlier) {
    PictureEmbedder embedder(model);
    std::ignore = embedder.embed(paint(earlier));
    return embedder.embed(paint(pictures[0]));
  };
  auto other = std::async(std::launch::async, embed_after, pictures[1]);
  const Embedding mine = embed_after(pictures[2]);
  EXPECT_EQ(mine, other.get());
}

TEST_F(Embedder, RefusesAPictureOfTheWrongSize) {
  PictureEmbedder embedder{EmbeddingModel({})};
  EXPECT_THROW(std::ignore = embedder.embed(std::vector<std::uint8_t>(side * side)), Error);
}

TEST_F(Embedder, TokenIdsEqualThoseOfTransformers) {
  const Tokenizer tokenizer(checkpoint.tokenizer);
  for (const Json& known : cases_with({"phrase", "ids"})) {
    EXPECT_EQ(Json(tokenizer.encode(known["phrase"].get<std::string>(), text_length)), known["ids"])
        << known["phrase"];
  }
  EXPECT_EQ(tokenizer.encode("caf\xe9", text_length), tokenizer.encode("caf\ufffd", text_length));
}

TEST_F(Embedder, TokenIdsEqualThoseOfSentencePieceOnRandomText) {
  sentencepiece::SentencePieceProcessor reference;
  ASSERT_TRUE(reference.Load(checkpoint.tokenizer.native()).ok());
  const Tokenizer tokenizer(checkpoint.tokenizer);
  const std::vector<std::string> awkward{" ", "  ", "\n", "a", "e", "<", "<eos>", "\U000e0001"};
  const auto has_no_capitals = [](const std::string& piece) {
    const auto is_plain = [](char letter) { return letter > 0 && std::isupper(letter) == 0; };
    const std::string_view word = std::string_view(piece).substr(piece.starts_with("▁") ? 3 : 0);
    const bool is_chinese = word.size() % 3 == 0 && word >= "一" && word <= "龥";
    return is_chinese || std::ranges::all_of(word, is_plain);
  };
  for (unsigned seed = 0; seed < 3000; ++seed) {
    std::mt19937 generator(seed);
    std::string text;
    for (unsigned part = 0; part < seed % 60; ++part) {
      // Half come from the first pieces, which are the commonest and the fixed ones.
      const int id = generator() % (part % 2 == 0 ? 1000 : reference.GetPieceSize());
      const std::string& piece = reference.IdToPiece(id);
      text += has_no_capitals(piece) ? piece : awkward[generator() % awkward.size()];
    }
    std::vector<int> expected = reference.EncodeAsIds(text);
    expected.resize(std::min(expected.size(), text_length - 1));
    expected.push_back(reference.eos_id());
    expected.resize(text_length, reference.pad_id());
    ASSERT_EQ(tokenizer.encode(text, text_length), expected) << "seed " << seed << ": " << text;
  }
}

}  // namespace
}  // namespace shoebox
