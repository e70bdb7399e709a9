#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "answer/kinds/kinds.h"
#include "answer/sets/finding.h"
#include "answer/sets/shares.h"

namespace shoebox::answer {
namespace {

using namespace std::chrono;

/// One time of a set, and all those that it was chosen from.
struct Occasion {
  Verdict verdict;
  std::optional<DateRange> days;
};

float best_score(const Selection& selection, const RowSet& rows) {
  float best = 0;
  for (const Row row : rows) {
    best = std::max(best, selection.score(row));
  }
  return best;
}

/// The surest time, and the latest of those that are as sure. Without days, the verdict says why.
Occasion occasion_of(Inquiry& inquiry, const Description& set) {
  const Found found = find_set(inquiry, set, Focus::one_time);
  if (found.rows.isEmpty()) {
    return {none_found(inquiry, found)};
  }
  Verdict verdict{.plan = found.plan, .tally = shares_by(inquiry, Unit::time, found.rows)};
  if (found.plan.as<Everything>() || verdict.tally.empty()) {
    return {{.text = verdict.tally.empty()
                         ? fmt::format("The {} have no date.", photos_that(found.plan))
                         : "The question names nothing that a photo could show.",
             .plan = found.plan}};
  }
  const Selection& selection = inquiry.evaluator.whole(found.plan);
  const auto surest =
      std::ranges::max_element(verdict.tally.rbegin(), verdict.tally.rend(), {},
                               [&](const Share& time) { return best_score(selection, time.rows); });
  verdict.evidence = surest->rows;
  verdict.text = fmt::format(", by {}.", photos_that(found.plan, surest->rows.cardinality()));
  if (verdict.tally.size() > 1) {
    verdict.text += fmt::format(" That is the {} of {} that fit.",
                                surest == verdict.tally.rbegin() ? "latest" : "surest",
                                counted(verdict.tally.size(), Unit::time));
  }
  const auto days = days_of(inquiry, verdict.evidence);
  return {std::move(verdict), days};
}

/// Whole years or months by the calendar, and whole weeks.
std::int64_t length_in(Unit unit, Day from, Day to) {
  const year_month_day first = civil(from);
  const year_month_day last = civil(to);
  const auto whole_months = (last.year() / last.month() - first.year() / first.month()).count() -
                            (last.day() < first.day() ? 1 : 0);
  constexpr int months_a_year = 12;
  switch (unit) {
    case Unit::year:
      return whole_months / months_a_year;
    case Unit::month:
      return whole_months;
    case Unit::week:
      return floor<weeks>(to - from).count();
    default:
      return (to - from).count();
  }
}

/// Hours and minutes cannot be told from days.
Unit calendar_unit(Unit unit) {
  return unit == Unit::none || unit == Unit::hour || unit == Unit::minute ? Unit::day : unit;
}

Verdict with_length(Verdict verdict, std::int64_t length, Unit unit, std::string_view rest) {
  verdict.answer = std::to_string(length);
  verdict.unit = unit;
  const bool is_under_one = length == 0 && unit != Unit::day && unit != Unit::night;
  verdict.text = fmt::format("{}{}{}{}", is_under_one ? "Less than " : "",
                             counted(is_under_one ? 1 : length, unit), rest, verdict.text);
  return verdict;
}

/// From the first clock time to the last.
std::optional<Inclusive<local_seconds>> clocks_of(const Snapshot& snapshot, const RowSet& rows) {
  std::optional<Inclusive<local_seconds>> range;
  for (const Row row : rows) {
    if (const Moment moment = snapshot.moment(row); moment.precision == TimePrecision::second) {
      range = {std::min(moment.local, range ? range->first : moment.local),
               std::max(moment.local, range ? range->last : moment.local)};
    }
  }
  return range;
}

Verdict total_stay(Inquiry& inquiry, const Question& question) {
  const Found found = find_set(inquiry, question.set, Focus::as_worded);
  Verdict verdict{.text = fmt::format(", by the {}.", photos_that(found.plan)),
                  .plan = found.plan,
                  .evidence = found.rows,
                  .tally = shares_by(inquiry, Unit::time, found.rows),
                  .tally_unit = question.unit == Unit::night ? Unit::night : Unit::day};
  std::int64_t total = 0;
  for (Share& stay : verdict.tally) {
    const DateRange days = days_of(inquiry, stay.rows).value();
    stay.count = (days.last - days.first).count() + (question.unit == Unit::night ? 0 : 1);
    total += stay.count;
  }
  const Unit unit = verdict.tally_unit;
  return with_length(std::move(verdict), total, unit, " in all");
}

}  // namespace

Verdict answer_when(Inquiry& inquiry, const Question& question) {
  if (question.pick != Pick::all || question.times) {
    const Found found = find_set(inquiry, question.set, Focus::everything);
    const Unit unit = question.unit == Unit::none ? Unit::month : question.unit;
    return found.rows.isEmpty() ? none_found(inquiry, found)
                                : verdict_on_shares(inquiry, question, found.plan,
                                                    shares_by(inquiry, unit, found.rows));
  }
  auto [verdict, days] = occasion_of(inquiry, question.set);
  if (!days) {
    return verdict;
  }
  verdict.answer = iso_day(question.wants_end ? days->last : days->first);
  if (question.unit == Unit::hour) {
    const auto clocks = clocks_of(inquiry.snapshot(), verdict.evidence);
    if (!clocks) {
      return {.text = "Only the day is recorded: " + spoken(*days) + ".", .plan = verdict.plan};
    }
    const local_seconds time = question.wants_end ? clocks->last : clocks->first;
    const hh_mm_ss clock(time - floor<std::chrono::days>(time));
    verdict.answer = fmt::format("{:02}:{:02}", clock.hours().count(), clock.minutes().count());
    verdict.text = " at " + verdict.answer + verdict.text;
  } else if (question.unit != Unit::none && question.unit != Unit::day) {
    const RowSet rows = question.wants_sum ? rows_of(verdict.tally) : verdict.evidence;
    verdict.answer = labels_of(shares_by(inquiry, question.unit, rows));
    verdict.text = question.wants_sum ? fmt::format("In {}.", verdict.answer) : verdict.text;
    verdict.evidence = rows;
  }
  if (verdict.text.starts_with(',') || verdict.text.starts_with(' ')) {
    verdict.text = (days->first == days->last ? "On " : "From ") + spoken(*days) + verdict.text;
  }
  return verdict;
}

Verdict answer_duration(Inquiry& inquiry, const Question& question) {
  auto [verdict, days] = occasion_of(inquiry, question.set);
  if (!days) {
    return verdict;
  }
  const bool counts_days =
      calendar_unit(question.unit) == Unit::day || question.unit == Unit::night;
  if (question.wants_sum && counts_days && verdict.tally.size() > 1 && !question.set.is_definite) {
    return total_stay(inquiry, question);
  }
  const auto clocks = clocks_of(inquiry.snapshot(), verdict.evidence);
  const bool is_within_a_day = days->first == days->last && question.unit == Unit::none;
  if (clocks && (is_within_a_day || question.unit == Unit::hour || question.unit == Unit::minute)) {
    const auto span = clocks->last - clocks->first;
    if (span < minutes(5)) {
      return {.text = "The photos are of one moment, so they do not tell how long it lasted.",
              .plan = verdict.plan,
              .evidence = verdict.evidence};
    }
    const bool is_brief =
        question.unit == Unit::none ? span < hours(2) : question.unit == Unit::minute;
    return with_length(std::move(verdict),
                       is_brief ? round<minutes>(span).count() : round<hours>(span).count(),
                       is_brief ? Unit::minute : Unit::hour, " from the first photo to the last");
  }
  const Unit unit = calendar_unit(question.unit);
  const Day end = days->last + std::chrono::days(unit == Unit::night ? 0 : 1);
  return with_length(std::move(verdict), length_in(unit, days->first, end), unit,
                     ", " + spoken(*days));
}

Verdict answer_since(Inquiry& inquiry, const Question& question) {
  auto [verdict, days] = occasion_of(inquiry, question.set);
  if (!days) {
    return verdict;
  }
  const Day day = question.set.position < 0 || question.wants_end ? days->last : days->first;
  if (day > inquiry.context.today) {
    return {.text = "Those photos are dated after today.", .plan = verdict.plan};
  }
  const Unit unit = calendar_unit(question.unit);
  return with_length(std::move(verdict), length_in(unit, day, inquiry.context.today), unit,
                     " ago, on " + spoken({day, day}));
}

Verdict answer_gap(Inquiry& inquiry, const Question& question) {
  Occasion earlier = occasion_of(inquiry, question.set);
  Occasion later = occasion_of(inquiry, question.other);
  if (!earlier.days || !later.days) {
    return earlier.days ? later.verdict : earlier.verdict;
  }
  if (question.set.position != question.other.position && *earlier.days == *later.days) {
    return {.text = "The photos show only one such time.", .plan = earlier.verdict.plan};
  }
  if (later.days->first < earlier.days->first) {
    std::swap(earlier, later);
  }
  const DateRange gap{std::min(earlier.days->last, later.days->first), later.days->first};
  const Unit unit = calendar_unit(question.unit);
  return with_length({.text = ".",
                      .plan = any_of({*earlier.verdict.plan, *later.verdict.plan}),
                      .evidence = earlier.verdict.evidence | later.verdict.evidence},
                     length_in(unit, gap.first, gap.last), unit, ", " + spoken(gap));
}

}  // namespace shoebox::answer
