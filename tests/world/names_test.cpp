#include <algorithm>
#include <iostream>

#include <gtest/gtest.h>

#include "case_table.h"
#include "world/folding.h"
#include "world/place_guesser.h"
#include "world/world.h"
#include "world/world_file.h"

namespace shoebox {
namespace {

using namespace world_format;

const World& world() {
  return World::get();
}

PlaceId best_named(std::string_view name) {
  return world().places_named(name).at(0).id;
}

bool is_famous_name(std::string_view name) {
  return std::ranges::any_of(world().places_named(name), [](NamedPlace named) {
    return named.is_main_name && world().place(named.id).is_famous;
  });
}

TEST(Folding, RemovesCaseAccentsWidthAndTraditionalForms) {
  EXPECT_EQ(fold("Köln, STRAẞE; Łódź-İzmir!"), "koln, strasse; lodz-izmir!");
  EXPECT_EQ(fold("Ko\u0308ln ＡＢＣ１２ 臺灣 廣州"), "koln abc12 台湾 广州");
  EXPECT_EQ(fold("서울 ガ 🙂 \xff"), "서울 ガ 🙂 \xff");
  EXPECT_EQ(name_key("  St. John’s -- Wood "), "st johns wood");
  EXPECT_EQ(name_key(" ?! "), "");
}

TEST(Folding, AgreesWithTheCompiler) {
  const WorldFile& file = WorldFile::get();
  for (const PlaceRecord& place : file.records<PlaceRecord>(Section::places)) {
    const std::string key = name_key(file.text(place.name));
    // Names of one letter are not listed.
    if (key.size() > 3) {
      ASSERT_FALSE(file.find(Section::names, &Name::key, key).empty()) << file.text(place.name);
    }
  }
}

TEST(Folding, EditDistanceCountsCharactersAndSwaps) {
  EXPECT_EQ(edit_distance("lisbon", "lisbon"), 0);
  EXPECT_EQ(edit_distance("lisbon", "libson"), 1);
  EXPECT_EQ(edit_distance("kitten", "sitting"), 3);
  EXPECT_EQ(edit_distance("", "abc"), 3);
  EXPECT_EQ(edit_distance("阿姆斯特丹", "阿姆斯特单"), 1);
}

TEST(Names, FindTheBestKnownPlaceFirst) {
  const auto cases = read_cases("names.tsv");
  ASSERT_FALSE(cases.empty());
  for (const auto& fields : cases) {
    for (const std::string& name : split(fields.at(2), ',')) {
      const auto places = world().places_named(name);
      const Place best = places.empty() ? Place{} : world().place(places.front().id);
      EXPECT_EQ(best.name, fields[1]) << name;
      EXPECT_EQ(best.country_code, fields[0] == "-" ? "" : fields[0]) << name;
      EXPECT_TRUE(is_famous_name(name)) << name;
    }
  }
}

TEST(Names, EverydayWordsAreNeverFamousPlaces) {
  for (const auto& fields : read_cases("everyday_words.tsv")) {
    for (const std::string& word : split(fields.at(1), ',')) {
      EXPECT_FALSE(is_famous_name(word)) << word;
    }
  }
  EXPECT_FALSE(world().places_named("Bear").empty());
  EXPECT_TRUE(world().places_named("").empty());
}

TEST(Names, AdjectivesCoverEveryLargerCountry) {
  EXPECT_EQ(world().places_of_adjective("Dutch"), std::vector{best_named("Netherlands")});
  EXPECT_EQ(world().places_of_adjective("european"), std::vector{best_named("Europe")});
  EXPECT_TRUE(world().places_of_adjective("sunny").empty());
  const auto adjectives = WorldFile::get().records<Name>(Section::adjectives);
  for (const Name& name : WorldFile::get().records<Name>(Section::famous_names)) {
    const Place place = world().place(name.place);
    if (place.kind == PlaceKind::country && place.population > 1'000'000) {
      EXPECT_GT(std::ranges::count(adjectives, name.place, &Name::place), 0) << place.name;
    }
  }
}

std::string best_guess(std::string_view name, Resemblance resemblance) {
  std::vector<PlaceId> places;
  for (const char* known : {"Rothenburg ob der Tauber", "Garmisch-Partenkirchen", "Santa Monica",
                            "Passau", "Delft", "Cochem", "Bonn", "Scheveningen"}) {
    places.push_back(best_named(known));
  }
  const auto guesses = PlaceGuesser(places).guess(name);
  const bool is_found = !guesses.empty() && guesses.front().resemblance == resemblance;
  return is_found ? std::string(world().place(guesses.front().id).name) : "";
}

TEST(Guesses, TakeADistinctiveLeadingPart) {
  EXPECT_EQ(best_guess("Rothenburg", Resemblance::part_of_name), "Rothenburg ob der Tauber");
  EXPECT_EQ(best_guess("garmisch", Resemblance::part_of_name), "Garmisch-Partenkirchen");
  EXPECT_EQ(best_guess("santa", Resemblance::part_of_name), "");
  EXPECT_EQ(best_guess("rothenburg ob", Resemblance::part_of_name), "");
}

TEST(Guesses, ForgiveTyposExceptInShortNames) {
  EXPECT_EQ(best_guess("pasau", Resemblance::typo), "Passau");
  EXPECT_EQ(best_guess("skeveningen", Resemblance::typo), "Scheveningen");
  EXPECT_EQ(best_guess("Barcleona", Resemblance::typo), "Barcelona");
  EXPECT_EQ(best_guess("阿姆斯特单", Resemblance::typo), "Amsterdam");
  EXPECT_EQ(best_guess("born", Resemblance::typo), "");
  EXPECT_EQ(best_guess("passau", Resemblance::typo), "");
}

TEST(Guesses, HearForeignNamesInChinese) {
  EXPECT_EQ(best_guess("帕绍", Resemblance::sound), "Passau");
  EXPECT_EQ(best_guess("代尔夫特", Resemblance::sound), "Delft");
  EXPECT_EQ(best_guess("科赫姆", Resemblance::sound), "Cochem");
  EXPECT_EQ(best_guess("加米施", Resemblance::sound), "Garmisch-Partenkirchen");
  EXPECT_EQ(best_guess("啤酒", Resemblance::sound), "");
}

struct SpelledTown {
  PlaceId id{};
  std::string_view chinese;
};

/// The towns that tools/world/sounds.py holds out, with a Chinese name of each.
std::vector<SpelledTown> held_out_towns() {
  const WorldFile& file = WorldFile::get();
  constexpr std::string_view use_characters = "CN TW HK MO JP KR KP VN SG";
  std::vector<SpelledTown> towns;
  for (std::uint32_t index = 0; index < file.records<Site>(Section::sites).size(); index += 10) {
    const PlaceId id{index};
    for (const Text key : file.records<Text>(Section::place_names, file.place(id).names)) {
      const bool is_chinese = static_cast<unsigned char>(file.text(key).front()) >= 0x80;
      if (is_chinese && use_characters.find(world().place(id).country_code) == std::string::npos) {
        towns.push_back({id, file.text(key)});
        break;
      }
    }
  }
  return towns;
}

/// Measures on libraries of 300 towns from all over the world, and prints the shares.
void measure_sounds(float least_closeness, double least_right, double most_false) {
  const auto towns = held_out_towns();
  std::vector<std::string> words;
  for (const auto& fields : read_cases("everyday_words.tsv")) {
    if (fields.at(0) == "zh") {
      std::ranges::copy(split(fields.at(1), ','), std::back_inserter(words));
    }
  }
  const std::size_t library_count = towns.size() / 300;
  double right = 0;
  double wrong = 0;
  double false_words = 0;
  for (std::size_t library = 0; library < library_count; ++library) {
    std::vector<PlaceId> places;
    for (std::size_t index = library; index < towns.size(); index += library_count) {
      places.push_back(towns[index].id);
    }
    const PlaceGuesser guesser(places);
    const auto heard = [&](std::string_view name) {
      for (const GuessedPlace& guess : guesser.guess(name)) {
        if (guess.resemblance == Resemblance::sound && guess.closeness >= least_closeness) {
          return guess.id;
        }
      }
      return no_place;
    };
    for (std::size_t index = library; index < towns.size(); index += library_count) {
      const PlaceId id = heard(towns[index].chinese);
      right += id == towns[index].id;
      wrong += id != towns[index].id && id != no_place;
    }
    false_words +=
        std::ranges::count_if(words, [&](auto& word) { return heard(word) != no_place; });
  }
  right /= towns.size();
  wrong /= towns.size();
  false_words /= words.size() * library_count;
  std::cout << "From closeness " << least_closeness << ", of " << towns.size() << " towns " << right
            << " are found and " << wrong << " mistaken; of " << words.size() << " words "
            << false_words << " fit a town.\n";
  EXPECT_GE(right, least_right);
  EXPECT_LE(wrong, 0.02);
  EXPECT_LE(false_words, most_false);
}

TEST(Guesses, HearHeldOutNamesAndSeldomEverydayWords) {
  measure_sounds(0.55F, 0.78, 0.02);
  measure_sounds(0.7F, 0.72, 0.01);
  measure_sounds(trusted_sound_closeness, 0.65, 0.005);
}

}  // namespace
}  // namespace shoebox
