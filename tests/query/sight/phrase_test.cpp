#include <filesystem>
#include <map>
#include <random>
#include <set>
#include <sstream>
#include <stdexcept>

#include <gtest/gtest.h>

#include "base/files.h"
#include "query/sight/arithmetic.h"
#include "query/sight/glossary.h"
#include "query/sight/phrase_reader.h"
#include "query/sight/vocabulary.h"
#include "query/sight/word_lists.h"
#include "support/scratch_folder.h"
#include "world/folding.h"

namespace shoebox::sight {
namespace {

constexpr int dimensions = 256;

/// Stands in for the model: a phrase is the sum of its words, and each word a random vector.
Embedding sum_of_words(std::string_view phrase) {
  Embedding sum(dimensions);
  std::istringstream words{std::string(phrase)};
  for (std::string word; words >> word;) {
    std::seed_seq seed(word.begin(), word.end());
    std::mt19937 random(seed);
    std::normal_distribution<float> spread;
    for (float& value : sum) {
      value += spread(random);
    }
  }
  return with_unit_length(std::move(sum));
}

TEST(Glossary, TranslatesOnlyWhatItWhollyKnows) {
  const Glossary glossary(shipped_glossary());
  const std::map<std::string, std::string> cases = {
      {"草地上的兔子", "grass rabbit"},
      {"猫和狗", "cat and dog"},
      {"斑马线", "crosswalk"},
      {"骑自行车的小女孩", "cycling girl"},
      {"紅色的氣球", "red balloons"},
      {"Nikon 相机", "nikon camera"},
      {"蓝色T恤", "blue t-shirt"},
      {"草地上的食蚁兽", "(none)"},
      {"火鸡", "(none)"},
      {"猫がいる", "(none)"},
      {"的", "(none)"},
      {"", "(none)"},
      {"兔子\xff", "(none)"},
  };
  for (const auto& [chinese, english] : cases) {
    EXPECT_EQ(glossary.translate(chinese).value_or("(none)"), english) << chinese;
  }
}

TEST(Glossary, EveryShippedWordIsListedOnceAndAsItIsLookedUp) {
  std::set<std::string> seen;
  for (const std::string& entry : shipped_glossary()) {
    ASSERT_NE(entry.find(':'), std::string::npos) << entry;
    std::istringstream words(entry.substr(entry.find(':') + 1));
    for (std::string word; words >> word;) {
      EXPECT_TRUE(seen.insert(word).second) << word;
      EXPECT_EQ(fold(word), word);
    }
  }
  EXPECT_GT(seen.size(), 1000);
}

class VocabularyTest : public ::testing::Test {
 protected:
  Vocabulary load(const OnPreparation& on_progress = {}) {
    const auto embed = [&](std::span<const std::string> phrases) {
      std::vector<Embedding> vectors;
      for (const std::string& phrase : phrases) {
        vectors.push_back(sum_of_words(phrase));
        ++passes;
      }
      return vectors;
    };
    return load_vocabulary(words, cache, embed, on_progress);
  }

  testing::ScratchFolder folder;
  VocabularyWords words{.english = {"oak", "elm", "ash"}, .chinese = {"树"}};
  VocabularyCache cache{.folder = folder / "new", .model_name = "first", .dimensions = dimensions};
  int passes = 0;
};

TEST_F(VocabularyTest, IsEmbeddedOnceForEachModelAndList) {
  const Vocabulary fresh = load();
  const Vocabulary cached = load();
  EXPECT_EQ(passes, 4);
  EXPECT_EQ(cached.offsets, fresh.offsets);
  EXPECT_EQ(cached.chinese_accent, fresh.chinese_accent);
  cache.model_name = "second";
  load();
  EXPECT_EQ(passes, 8);
  words.english[0] = "fir";
  load();
  EXPECT_EQ(passes, 12);
}

TEST_F(VocabularyTest, IsRebuiltWhenItsFileIsDamaged) {
  const Vocabulary fresh = load();
  const std::filesystem::path file = *std::filesystem::directory_iterator(cache.folder);
  const std::string good = read_file(file);
  for (const std::string& bad : {std::string(), good.substr(0, 100), "oops" + good.substr(4)}) {
    write_file_atomically(file, bad);
    EXPECT_EQ(load().offsets, fresh.offsets);
    EXPECT_EQ(read_file(file), good);
  }
}

TEST_F(VocabularyTest, CanBeAbandonedFromItsProgress) {
  EXPECT_THROW(load([](const PreparationProgress&) { throw std::runtime_error("stop"); }),
               std::runtime_error);
  PreparationProgress last;
  load([&](const PreparationProgress& progress) { last = progress; });
  EXPECT_EQ(last.done, 4);
  EXPECT_EQ(last.total, 4);
}

class PhraseReaderTest : public VocabularyTest {
 protected:
  PhraseReader make_reader() {
    words = {.english = {}, .chinese = {"accent 一", "accent 二", "accent 三", "accent 四"}};
    for (int index = 0; index < 20; ++index) {
      words.english.push_back("photo animal species" + std::to_string(index));
      words.english.push_back("photo tool kind" + std::to_string(index));
    }
    const std::vector<std::string> entries = {"otter: 水獭"};
    return {load(), Glossary(entries), [this](std::string_view phrase) {
              embedded.emplace_back(phrase);
              return sum_of_words(phrase);
            }};
  }

  std::vector<std::string> embedded;
  PhraseReader reader = make_reader();
};

TEST_F(PhraseReaderTest, EmbedsAPhraseOnceWhileItStaysInUse) {
  const Description first = reader.describe("kept", {});
  static_cast<void>(reader.describe("forgotten", {}));
  for (std::size_t index = 0; index < PhraseReader::remembered_phrases; ++index) {
    static_cast<void>(reader.describe(std::to_string(index), std::vector<std::string>{"kept"}));
  }
  embedded.clear();
  EXPECT_EQ(reader.describe("kept", {}).direction, first.direction);
  static_cast<void>(reader.describe("forgotten", {}));
  EXPECT_EQ(embedded, std::vector<std::string>{"forgotten"});
}

TEST_F(PhraseReaderTest, DiscountsWhatAllPhrasesShareAndWhatSiblingsDo) {
  const Embedding direction = reader.describe("photo animal otter", {}).direction;
  const float own = dot(direction, sum_of_words("otter"));
  EXPECT_LT(dot(direction, sum_of_words("photo")), 0.4F * own);
  // The centre alone would take as much from "animal" as from "tool".
  const Embedding without_siblings = [&] {
    Embedding vector = sum_of_words("photo animal otter");
    add_scaled(vector, -0.8F, load().centre);
    return vector;
  }();
  const Embedding animal = sum_of_words("animal");
  EXPECT_LT(dot(direction, animal), dot(without_siblings, animal) - 0.02F);
}

TEST_F(PhraseReaderTest, OnlyARelatedRivalCountsAgainstAPicture) {
  const auto loss_in = [&](const std::string& rival) {
    const Embedding picture = sum_of_words(rival);
    return dot(reader.describe("photo animal bird duck", {}).direction, picture) -
           dot(reader.describe("photo animal bird duck", std::vector{rival}).direction, picture);
  };
  EXPECT_GT(loss_in("photo animal bird"), 0.05F);
  EXPECT_LT(loss_in("photo tool spade"), 0.01F);
}

TEST_F(PhraseReaderTest, ReadsChineseInEnglishOrElseWithoutItsAccent) {
  EXPECT_EQ(reader.describe("水獭", {}).direction, reader.describe("otter", {}).direction);
  const Embedding accent = sum_of_words("accent");
  EXPECT_LT(dot(reader.describe("accent 海象", {}).direction, accent), 0.3F);
  EXPECT_GT(dot(reader.describe("accent walrus", {}).direction, accent), 0.5F);
}

}  // namespace
}  // namespace shoebox::sight
