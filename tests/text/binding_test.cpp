#include "query/grounding/binding/binding.h"

#include <gmock/gmock.h>

#include "life/people/people.h"
#include "life/words/label_search.h"
#include "life/words/print_search.h"
#include "query/imaginary_library.h"
#include "query/language/reader.h"
#include "query/plan/notation.h"
#include "world/case_table.h"

namespace shoebox::testing {
namespace {

using Kind = Label::Kind;

/// The printed texts and the labels that binding.tsv is about. Label n is on photo n.
class Papers final : public Life, public Writing {
 public:
  [[nodiscard]] const Snapshot& snapshot() const override { return library_; }
  const People& people() override { return library_.people(); }
  const Story& story() override { return library_.story(); }
  const Traits& traits() override { return library_.traits(); }
  Writing& writing() override { return *this; }

  RowSet pictures_with(std::string_view wanted) override {
    RowSet rows;
    for (Row row = 0; row < texts.size(); ++row) {
      if (words::PrintSearch(wanted).finds(words::PrintedText(texts[row]))) {
        rows.add(row);
      }
    }
    return rows;
  }

  std::vector<Label> labels_with(std::string_view wanted) override {
    std::vector<Label> found;
    for (Row row = 0; row < labels_.size(); ++row) {
      if (words::LabelSearch(wanted).is_in_name(labels_[row].second)) {
        found.push_back({labels_[row].first, labels_[row].second, RowSet{row}});
      }
    }
    return found;
  }

  std::vector<std::string> titles_with(std::string_view wanted) override {
    const std::string title = "Graduation day";
    return std::vector(words::LabelSearch(wanted).is_in_name(title) ? 1 : 0, title);
  }

  RowSet labelled_with(std::string_view) override { return {}; }
  std::string text_of(Row row) override { return texts.at(row); }
  ReadingProgress progress() override { return {std::ssize(texts), 1}; }

  std::vector<std::string> texts{
      ("ZORBANO\nSupermarkt\nVia Roma\nLugano\nOlives 12,80\nTable salt 1,10\nWine 34,47\n"
       "Totale 48,37\nGrazie"),
      "Linden Apotheke\nAspirin 6,20\nSumme 310,00",
      "松风茶馆\n合计 88元",
      "STARBUCKS\nLatte 4.50",
      "Harbour Road\nFerry 73",
      "Norvik Air\nFlight NV204 Gate 12"};

 private:
  std::vector<std::pair<Kind, std::string>> labels_{
      {Kind::folder, "2017 Malta"},     {Kind::folder, "Maya's wedding"},
      {Kind::folder, "Beach house"},    {Kind::folder, "Camera"},
      {Kind::folder, "Garden shed"},    {Kind::caption, "Planting the garden"},
      {Kind::keyword, "Animals|Otter"}, {Kind::keyword, "hot dog"},
      {Kind::folder, "小林婚礼照片"},   {Kind::folder, "海边别墅"},
      {Kind::caption, "一只熊猫"},      {Kind::folder, "Ski trip 2020"}};
  ImaginaryLibrary library_{std::vector<ImaginaryPhoto>(labels_.size())};
};

TEST(Binding, RewritesPlansAsListed) {
  Papers papers;
  const auto cases = read_cases("binding.tsv");
  ASSERT_GT(cases.size(), 40);
  for (const auto& fields : cases) {
    const std::string& sentence = fields.at(0);
    const Plan given = fields.size() > 2 ? parse_plan(fields[1]) : Plan{See{sentence}};
    Plan plan = given;
    bind_words(plan, sentence, papers);
    EXPECT_EQ(print_plan(plan), fields.back() == "=" ? print_plan(given) : fields.back())
        << sentence;
    EXPECT_TRUE(parse_plan(print_plan(plan)) == plan) << sentence;
  }
}

TEST(Binding, APrintedWordBeatsAFarTownsOtherName) {
  Papers papers;
  ImaginaryLibrary nowhere({});
  const Context context{
      Day{std::chrono::year(2025) / 10 / 15}, {}, nowhere.library_places(), papers};
  const auto plan = [&] {
    return print_plan(read_sentence("bill from Apotheke", context)[0].plan);
  };
  EXPECT_EQ(plan(), R"(see("bill") & reads("apotheke"))");
  papers.texts = {"Harbour Road"};
  EXPECT_THAT(plan(), ::testing::HasSubstr("place("));
}

TEST(Binding, SaysWhatItCouldNotUse) {
  using ::testing::ElementsAre;
  using ::testing::HasSubstr;
  Papers papers;
  const auto notes_on = [&](const std::string& sentence) {
    Plan plan{See{sentence}};
    return bind_words(plan, sentence, papers);
  };
  EXPECT_THAT(notes_on("Zorbano receipt"), ElementsAre());
  EXPECT_THAT(notes_on("receipts over 50 euros"), ElementsAre(HasSubstr("50 was not compared")));
  EXPECT_THAT(notes_on("over 50 euros"), ElementsAre(HasSubstr("50 was not compared")));
  EXPECT_THAT(notes_on("shoe receipt"), ElementsAre(HasSubstr("\"shoe\"")));

  papers.texts.clear();
  Plan plan{See{"Zorbano receipt"}};
  EXPECT_THAT(bind_words(plan, "Zorbano receipt", papers), ElementsAre(HasSubstr("shoebox index")));
  EXPECT_EQ(print_plan(plan), "see(\"Zorbano receipt\")");
}

}  // namespace
}  // namespace shoebox::testing
