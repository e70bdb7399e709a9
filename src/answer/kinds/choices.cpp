#include <algorithm>

#include <fmt/format.h>

#include "answer/kinds/kinds.h"
#include "answer/reading/words.h"
#include "answer/sets/cast.h"
#include "answer/sets/finding.h"
#include "answer/sets/shares.h"
#include "life/people/roles.h"
#include "world/folding.h"

namespace shoebox::answer {
namespace {

/// An option that was not asked to be the commonest must lead the next by this factor.
constexpr std::size_t clear_lead = 2;

/// The photos of each option within the question's set. An option that cannot be looked for ends
/// it, unless it merely names a stranger, who is in no photo.
Verdict tally_options(Inquiry& inquiry, const Question& question) {
  Verdict verdict;
  std::vector<Plan> plans;
  for (const Option& option : question.options) {
    Description set = question.set;
    set.plan = all_of({set.plan, option.set.plan});
    set.unread += option.set.unread;
    set.position = question.asked == Asked::choice && set.words.empty() ? 0 : set.position;
    set.is_definite = false;
    const Found found = find_set(inquiry, set, Focus::everything);
    if (!set.unread.empty() || option.set.plan.as<Everything>()) {
      return {.text = set.unread.empty() ? fmt::format("Did not understand \"{}\".", option.text)
                                         : set.unread};
    }
    verdict.tally.push_back({option.text, found.rows});
    plans.push_back(found.plan);
  }
  verdict.plan = any_of(std::move(plans));
  return verdict;
}

Verdict choose_by_date(Inquiry& inquiry, const Question& question, Verdict verdict) {
  const bool wants_first = question.set.position > 0;
  std::vector<std::pair<Day, const Share*>> dated;
  for (Share& option : verdict.tally) {
    const auto days = days_of(inquiry, option.rows);
    if (!days) {
      return {.text = fmt::format("No dated photo fits \"{}\".", option.label),
              .plan = verdict.plan};
    }
    option.count = count_of(inquiry, Unit::moment, option.rows);
    dated.emplace_back(wants_first ? days->first : days->last, &option);
  }
  std::ranges::sort(dated);
  if (!wants_first) {
    std::ranges::reverse(dated);
  }
  const auto& [day, chosen] = dated[0];
  const auto& [next_day, next] = dated[1];
  verdict.answer = day == next_day ? "" : chosen->label;
  verdict.text = fmt::format("{}: {}, against {} for {}.", chosen->label, spoken({day, day}),
                             spoken({next_day, next_day}), next->label);
  verdict.evidence = rows_of(verdict.tally);
  return verdict;
}

Verdict choose_by_count(Inquiry& inquiry, const Question& question, Verdict verdict) {
  const bool is_about_sights = std::ranges::any_of(
      question.options, [](const Option& option) { return looks_at_pictures(option.set.plan); });
  verdict.tally_unit = is_about_sights ? Unit::moment : measure_of(question);
  rank(inquiry, verdict.tally, verdict.tally_unit);
  if (verdict.tally[0].count == 0) {
    return {.text = "No photo fits any of the options.", .plan = verdict.plan};
  }
  if (question.pick == Pick::least) {
    std::ranges::reverse(verdict.tally);
  }
  const Share& chosen = verdict.tally[0];
  const Share& next = verdict.tally[1];
  const bool is_clear = question.pick == Pick::all ? chosen.count >= clear_lead * next.count
                                                   : chosen.count != next.count;
  verdict.text =
      fmt::format("{}{}: {}, against {} for {}.", is_clear ? "" : "Neither leads clearly. ",
                  chosen.label, counted(chosen.count, verdict.tally_unit), next.count, next.label);
  verdict.evidence = chosen.rows.isEmpty() || !is_clear ? rows_of(verdict.tally) : chosen.rows;
  verdict.answer = is_clear ? chosen.label : "";
  if (question.wants_yes_or_no) {
    const bool holds = is_clear && chosen.label == question.options.front().text;
    verdict.answer = holds ? "yes" : "no";
    verdict.text = (holds ? "Yes. " : "No. ") + verdict.text;
  }
  return verdict;
}

std::string digits_of(const std::string& text) {
  const auto number = plain_matcher(text).whole("number_option");
  if (number && number->has("value")) {
    return number->last("value");
  }
  std::string digits;
  std::ranges::copy_if(text, std::back_inserter(digits),
                       [](char letter) { return letter >= '0' && letter <= '9'; });
  return digits;
}

bool says_the_same(Inquiry& inquiry, const Question& question, const Verdict& verdict,
                   const Option& option) {
  if (stems_of(option.text) == stems_of(verdict.answer)) {
    return true;
  }
  if (const auto said = plain_matcher(option.text).whole("yes_or_no_option")) {
    return said->last("value") == verdict.answer;
  }
  if (question.asked == Asked::relationship) {
    return read_role(option.text) == read_role(verdict.answer);
  }
  if (const auto who = read_who(option.text, inquiry.people())) {
    const Cast cast = cast_of(inquiry, *who);
    return !cast.people.empty() && std::ranges::all_of(cast.people, [&](PersonIndex index) {
      const std::string name = inquiry.people().everyone[index].name;
      return (" and " + verdict.answer + " and ").find(" and " + name + " and ") !=
             std::string::npos;
    });
  }
  if (question.asked == Asked::when || question.asked == Asked::where ||
      question.asked == Asked::home) {
    const RowSet rows = find_set(inquiry, option.set, Focus::everything).rows;
    return !option.set.plan.as<Everything>() &&
           2 * rows.and_cardinality(verdict.evidence) > verdict.evidence.cardinality();
  }
  return !digits_of(verdict.answer).empty() && digits_of(option.text) == digits_of(verdict.answer);
}

}  // namespace

Verdict answer_choice(Inquiry& inquiry, const Question& question) {
  Verdict verdict = tally_options(inquiry, question);
  if (verdict.tally.empty()) {
    return verdict;
  }
  const bool is_about_order = question.set.position != 0 && question.set.words.empty();
  return is_about_order ? choose_by_date(inquiry, question, std::move(verdict))
                        : choose_by_count(inquiry, question, std::move(verdict));
}

Verdict choose_option(Inquiry& inquiry, const Question& question, Verdict verdict) {
  std::vector<std::string> fitting;
  for (const Option& option : question.options) {
    if (verdict.is_known() && says_the_same(inquiry, question, verdict, option)) {
      fitting.push_back(option.text);
    }
  }
  if (verdict.is_known() && fitting.size() != 1) {
    verdict.text +=
        fitting.empty() ? " None of the options says that." : " Several options say that.";
  }
  verdict.answer = fitting.size() == 1 ? fitting.front() : "";
  return verdict;
}

}  // namespace shoebox::answer
