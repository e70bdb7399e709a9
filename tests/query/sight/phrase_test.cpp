#include <algorithm>
#include <filesystem>
#include <map>
#include <random>
#include <set>
#include <sstream>
#include <stdexcept>

#include <gtest/gtest.h>

#include "base/files.h"
#include "base/folders.h"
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

void expect_translations(const std::map<std::string, std::string>& cases) {
  const Glossary glossary(shipped_glossary(), shipped_dictionary());
  for (const auto& [chinese, english] : cases) {
    EXPECT_EQ(glossary.translate(chinese).value_or("(none)"), english) << chinese;
  }
}

TEST(Glossary, DividesAPhraseIntoTheFewestWords) {
  expect_translations({
      {"猫和狗", "cat and dog"},
      {"斑马线", "crosswalk"},
      {"火鸡", "turkey"},
      {"一条红色的围巾", "red scarf"},
      {"紅色的氣球", "red balloon"},
      {"Nikon 相机", "nikon camera"},
      {"蓝色T恤", "blue t-shirt"},
  });
}

TEST(Glossary, PutsWordsInEnglishOrder) {
  expect_translations({
      {"花园里的水獭", "otter in garden"},
      {"狐狸在红色的屋顶上", "fox on red roof"},
      {"戴着头盔的工人", "worker wearing helmet"},
      {"坐在树下的老人", "elderly person sitting under trees"},
      {"篮子里的鹦鹉旁边的猫", "cat beside parrot in basket"},
  });
}

TEST(Glossary, TakesOneShortMeaningFromTheDictionary) {
  expect_translations({
      {"鹤", "crane"},
      {"土豆", "potato"},
      {"划船", "rowing a boat"},
      {"慢跑", "jogging"},
      {"冰棍儿", "ice lolly"},
      // The dictionary begins with "to subdue".
      {"制服", "uniform"},
  });
}

TEST(Glossary, LeavesWhatItCannotTrustToTheModel) {
  for (const char* phrase : {"蓝色的鹤", "猫がいる", "的", "", "兔子\xff"}) {
    expect_translations({{phrase, "(none)"}});
  }
}

TEST(Glossary, FindsWordsThroughoutTheDictionary) {
  const Glossary glossary({}, shipped_dictionary());
  std::istringstream text(read_file(shipped_file("sight/cc-cedict.tsv")));
  std::vector<std::string> lines;
  for (std::string line; std::getline(text, line);) {
    lines.push_back(line);
  }
  ASSERT_GT(lines.size(), 90'000);
  EXPECT_TRUE(std::ranges::is_sorted(lines));
  for (std::size_t index = lines.size() - 1; index > 1000; index -= 997) {
    const std::size_t tab = lines[index].find('\t');
    if (const std::string word = lines[index].substr(0, tab); word.size() <= 24) {
      EXPECT_EQ(glossary.translate(word), lines[index].substr(tab + 1)) << word;
    }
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
  EXPECT_GT(seen.size(), 300);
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
    return {load(), Glossary(entries, {}), [this](std::string_view phrase) {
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
