#include <filesystem>
#include <fstream>

#include <gmock/gmock.h>

#include "query/imaginary_library.h"
#include "query/language/grammar/grammar.h"
#include "query/language/reader.h"
#include "query/plan/notation.h"
#include "query/random_plans.h"
#include "shoebox/error.h"
#include "support/test_folder.h"

namespace shoebox::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// Odile, her kin and her friends, of whom some are called after a month, a town or a thing.
People household() {
  People people{.me = 0};
  const auto add = [&people](PersonIndex of, const std::string& role, Person person) {
    people.relations.push_back({of, role, people.everyone.size()});
    people.everyone.push_back(std::move(person));
  };
  people.everyone.push_back({.name = "Odile Marchand"});
  add(0, "husband", {.name = "Wen Tao", .aliases = {"Tao", "文涛"}});
  add(0, "mother", {.name = "Sylvie Marchand"});
  add(0, "father", {.name = "Gaspard Marchand"});
  add(0, "brother", {.name = "Remy Marchand", .aliases = {"Rem-Rem", "雷米", "Реми"}});
  add(0, "daughter", {.name = "Nell", .aliases = {"妮妮"}, .born = Day{2017y / 4 / 2}});
  add(0, "friend", {.name = "May Adeyemi"});
  add(0, "friend", {.name = "Sydney Park"});
  add(0, "colleague", {.name = "Rose Tanaka"});
  add(0, "dentist", {.name = "Ulf Berg"});
  add(0, "cat", {.name = "Pepper", .aliases = {"花椒"}, .kind = PersonKind::pet});
  add(4, "dog", {.name = "Noodle", .kind = PersonKind::pet});
  return people;
}

/// From Lyon, and far afield.
std::vector<ImaginaryPhoto> travels() {
  std::vector<ImaginaryPhoto> photos{{moment_at("2020-01-01 10:00", lyon)},
                                     {moment_at("2020-01-02 10:00", lyon)}};
  const std::vector<Position> visited{lisbon,
                                      porto,
                                      sydney,
                                      toronto,
                                      {43.696, 7.266} /* Nice */,
                                      {48.137, 11.575} /* Munich */,
                                      {41.009, 28.976} /* Istanbul */,
                                      {51.381, -2.359} /* Bath */,
                                      {30.259, 120.165} /* Hangzhou */,
                                      {35.012, 135.768} /* Kyoto */,
                                      {37.389, -5.984} /* Seville */,
                                      {37.779, -122.419} /* San Francisco */,
                                      {50.111, 8.682} /* Frankfurt */,
                                      {47.377, 8.541} /* Zurich */,
                                      {47.562, 13.649} /* Hallstatt */,
                                      {35.339, 25.144} /* Crete */};
  for (const Position position : visited) {
    photos.push_back({moment_at("2020-01-01 10:00", position)});
  }
  return photos;
}

ImaginaryLibrary& travellers() {
  static ImaginaryLibrary library(travels(), household());
  return library;
}

/// Today is Wednesday 15 October 2025.
std::vector<Reading> read(const std::string& sentence, DateOrder order = DateOrder::day_first) {
  return read_sentence(sentence,
                       {Day{2025y / 10 / 15}, order, travellers().library_places(), travellers()});
}

struct Case {
  std::string sentence;
  std::string plan;
};

/// Each line of a file in cases/ is `sentence => plan`.
std::vector<Case> all_cases() {
  std::vector<Case> cases;
  for (const auto& entry :
       std::filesystem::directory_iterator(std::string(test_folder) + "/cases")) {
    std::ifstream file(entry.path());
    for (std::string line; std::getline(file, line);) {
      if (!line.empty() && !line.starts_with('#')) {
        const std::size_t arrow = line.find(" => ");
        cases.push_back({line.substr(0, arrow), line.substr(arrow + 4)});
      }
    }
  }
  std::ranges::sort(cases, {}, &Case::sentence);
  return cases;
}

TEST(Sentences, AreReadAsTheCasesSay) {
  const std::vector<Case> cases = all_cases();
  ASSERT_GT(cases.size(), 100);
  for (const auto& [sentence, plan] : cases) {
    const std::string actual = print_plan(read(sentence).front().plan);
    if (actual != plan) {
      ADD_FAILURE() << sentence << " => " << actual << "\n  expected: " << plan;
    }
  }
}

TEST(Sentences, AnyJumbleOfWordsGetsAPlanThatCanBeRunAgain) {
  std::vector<std::string> words;
  for (const Case& known : all_cases()) {
    for (const Token& token : split_tokens(known.sentence)) {
      words.push_back(token.text);
    }
  }
  for (unsigned seed = 0; seed < 600; ++seed) {
    std::mt19937 random(seed);
    std::string sentence = "x";
    for (int count = below(random, seed % 100 == 0 ? 100 : 12); count >= 0; --count) {
      sentence += (below(random, 5) ? " " : "") + words[below(random, std::ssize(words))];
    }
    for (const Reading& reading : read(sentence)) {
      ASSERT_TRUE(parse_plan(print_plan(reading.plan)) == reading.plan) << sentence;
    }
  }
}

TEST(Sentences, TheLocaleOrdersADateAndTheOtherOrderIsOffered) {
  const auto plans = [](DateOrder order) {
    std::vector<std::string> texts;
    for (const Reading& reading : read("03/04/2021", order)) {
      texts.push_back(print_plan(reading.plan));
    }
    return texts;
  };
  EXPECT_THAT(plans(DateOrder::day_first), ElementsAre("when(2021-04-03)", "when(2021-03-04)"));
  EXPECT_THAT(plans(DateOrder::month_first), ElementsAre("when(2021-03-04)", "when(2021-04-03)"));
}

TEST(Sentences, AWordThatIsAlsoAPlaceIsReadBothWays) {
  const std::vector<Reading> readings = read("turkey");
  ASSERT_EQ(readings.size(), 2);
  EXPECT_NE(readings[0].plan.as<InPlace>(), nullptr);
  EXPECT_NE(readings[1].plan.as<See>(), nullptr);
  EXPECT_TRUE(readings[1].is_as_likely);
}

TEST(Sentences, WhatWasNotUnderstoodIsReported) {
  EXPECT_THAT(read("cake that day").front().notes, ElementsAre(HasSubstr("\"that day\"")));
  EXPECT_THAT(read("第二天的蛋糕").front().notes, ElementsAre(HasSubstr("\"第二天\"")));
  EXPECT_THAT(read("boats within 5 km").front().notes, ElementsAre(HasSubstr("\"within 5 km\"")));
  EXPECT_THAT(read("cake after the concert").front().notes, ElementsAre());
  EXPECT_THAT(read("boats in Narnia").front().notes, ElementsAre(HasSubstr("as \"Narnia\"")));
  EXPECT_THAT(read("show me cake after 2020").front().notes, ElementsAre());
}

TEST(Sentences, TrimmedWordsAreReportedUnlessTheyAreHarmless) {
  const auto notes = [](const std::string& sentence) { return read(sentence).front().notes; };
  EXPECT_THAT(notes("the harbour, towards the end"), ElementsAre(HasSubstr("\"the end\"")));
  EXPECT_THAT(notes("owls, the older ones"), ElementsAre(HasSubstr("\"older\"")));
  EXPECT_THAT(notes("后来我们又去了码头"), ElementsAre(HasSubstr("\"后来\"")));
  EXPECT_THAT(notes("cake on the trip where we wound up"), ElementsAre(HasSubstr("wound up")));
  EXPECT_THAT(notes("whatever"), ElementsAre(HasSubstr("\"whatever\"")));
  EXPECT_THAT(notes("yeah so basically owls or something"), ElementsAre());
}

TEST(Sentences, ANameThatIsAlsoAMonthIsReadBothWays) {
  std::vector<std::string> plans;
  for (const Reading& reading : read("May")) {
    plans.push_back(print_plan(reading.plan));
  }
  EXPECT_THAT(plans, ::testing::IsSupersetOf({"when(may)", R"(person("May Adeyemi"))"}));
}

TEST(Sentences, APlainAfterMeansHoursUnlessThatFindsNothing) {
  const std::vector<Reading> readings = read("cake after the concert");
  ASSERT_EQ(readings.size(), 2);
  EXPECT_THAT(print_plan(readings[0].plan), HasSubstr("within=6h"));
  EXPECT_EQ(print_plan(readings[1].plan), R"(see("cake") & after(best(event, see("concert"))))");
  EXPECT_TRUE(readings[1].is_as_likely);
}

TEST(Sentences, MeDoesNotEmptyASearchWhereNobodyIsKnown) {
  ImaginaryLibrary library(travels());
  const auto first_reading = [&library](const std::string& sentence) {
    return read_sentence(sentence, {Day{2025y / 10 / 15}, {}, library.library_places(), library})
        .front();
  };
  for (const char* sentence : {"me with a boat", "boat without me", "us and a boat", "my boat"}) {
    EXPECT_EQ(print_plan(first_reading(sentence).plan), R"(see("boat"))") << sentence;
  }
  EXPECT_EQ(print_plan(first_reading("我在里斯本").plan), R"(place("Lisbon"))");
  EXPECT_EQ(print_plan(first_reading("my cat").plan), R"(see("cat"))");
  EXPECT_THAT(first_reading("me with a boat").notes, ElementsAre(HasSubstr("who you are")));
}

TEST(Sentences, BadOnesAreRefusedWithTheCause) {
  EXPECT_THAT([] { read(" ?! "); }, ThrowsMessage<Error>(HasSubstr("no words")));
  EXPECT_THAT([] { read("caf\xe9"); }, ThrowsMessage<Error>(HasSubstr("not UTF-8")));
  EXPECT_THAT([] { read(std::string(200, ',') + "x"); },
              ThrowsMessage<Error>(HasSubstr("too long")));
  std::string nested;
  for (int depth = 0; depth < 9; ++depth) {
    nested += "cake after the rest of the day after ";
  }
  EXPECT_THAT([&] { read(nested + "lunch"); }, ThrowsMessage<Error>(HasSubstr("too intricate")));
  EXPECT_THAT([] { read(std::string(9000, 'x')); }, ThrowsMessage<Error>(HasSubstr("too long")));
}

TEST(GrammarFiles, UseNoCategoryThatNothingMakes) {
  EXPECT_THAT(Grammar::shipped().categories_without_rules(),
              ::testing::UnorderedElementsAre(
                  "<content>", "<capitalised>", "<punctuation>", "<digits>", "<two_digits>",
                  "<place>", "<cued_place>", "<place_adjective>", "<homonym>", "<strange_name>",
                  "<quoted>", "<participle>", "<name>", "<cued_name>", "<name_as_word>",
                  "<given_name>", "<small_given_name>", "<minus>"));
}

TEST(GrammarFiles, AMistakeNamesItsLine) {
  EXPECT_THAT([] { Grammar().add_file("fr", "# Mois\n<month> = mai\n  -> mois(5)\n"); },
              ThrowsMessage<Error>(HasSubstr("fr:2: no action mois takes 1 arguments")));
}

}  // namespace
}  // namespace shoebox::testing
