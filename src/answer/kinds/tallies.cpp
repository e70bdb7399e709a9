#include <algorithm>

#include <fmt/format.h>

#include "answer/kinds/kinds.h"
#include "answer/sets/cast.h"
#include "answer/sets/finding.h"
#include "answer/sets/shares.h"
#include "answer/sets/things.h"
#include "life/people/naming.h"
#include "life/story/story.h"

namespace shoebox::answer {
namespace {

/// A place with this part of an occasion's moments is where it was.
constexpr double main_part = 0.7;

std::string spoken_labels(const std::vector<Share>& shares) {
  std::vector<std::string> labels;
  std::ranges::transform(shares, std::back_inserter(labels), &Share::label);
  std::string text = listed(labels);
  if (!text.empty()) {
    text.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(text.front())));
  }
  return text;
}

bool is_named_in(Inquiry& inquiry, const Plan& plan, const std::string& label) {
  return std::ranges::any_of(leaves_of(plan), [&](const Plan* leaf) {
    const auto* place = leaf->as<InPlace>();
    return place &&
           std::ranges::any_of(inquiry.context.places.meaning_of(place->name).places,
                               [&](PlaceId id) { return World::get().place(id).name == label; });
  });
}

/// "Which other country did the kite from Brest go to?": the places of the same thing elsewhere.
std::vector<Share> other_places(Inquiry& inquiry, Unit unit, Found& found) {
  std::vector<Share> known = shares_by(inquiry, unit, found.rows);
  if (looks_at_pictures(found.plan)) {
    found.plan = Plan(Same{Key::thing, {found.plan}});
  } else {
    std::vector<Plan> parts = requirements_of(found.plan);
    if (std::erase_if(parts, [](const Plan& part) { return part.as<InPlace>() != nullptr; }) == 0) {
      return known;
    }
    found.plan = all_of(std::move(parts));
  }
  std::vector<Share> others = shares_by(inquiry, unit, inquiry.evaluator.whole(found.plan).matches);
  std::erase_if(others, [&known](const Share& other) {
    return std::ranges::count(known, other.label, &Share::label) > 0;
  });
  return others;
}

/// To go somewhere is to leave home, and to go on is to leave the place before.
Description journey_of(Inquiry& inquiry, const Question& question) {
  Description set = question.set;
  const bool is_a_journey = !looks_at_pictures(set.plan) && !set.is_about_photos &&
                            set.pictured == Pictured::no &&
                            (set.is_about_visits || set.is_about_trips || question.times);
  if (is_a_journey && question.unit != Unit::continent) {
    const auto country =
        question.unit == Unit::country ? inquiry.context.places.home_country() : std::nullopt;
    const Plan home =
        country ? Plan(InPlace{std::string(World::get().place(*country).name)}) : Plan(AtHome{});
    Description away = set;
    away.plan = all_of({set.plan, {Located{}}, negation(home)});
    for (const Plan& part : requirements_of(set.plan)) {
      if (const auto* beside = part.as<Beside>(); beside && !set.is_about_trips) {
        const Key left = question.unit == Unit::country ? Key::country : Key::city;
        away.plan = all_of({away.plan, negation({Same{left, beside->parts}})});
      }
    }
    if (!find_set(inquiry, away, Focus::everything).rows.isEmpty()) {
      return away;
    }
  }
  return set;
}

}  // namespace

Verdict verdict_on_shares(Inquiry& inquiry, const Question& question, const Plan& plan,
                          std::vector<Share> shares) {
  Verdict verdict{.plan = plan, .tally = std::move(shares), .tally_unit = measure_of(question)};
  if (question.pick == Pick::longest || question.pick == Pick::shortest) {
    verdict.tally_unit = Unit::day;
    for (Share& share : verdict.tally) {
      const auto days = days_of(inquiry, share.rows);
      share.count = days ? (days->last - days->first).count() + 1 : 0;
    }
    std::ranges::stable_sort(verdict.tally, std::greater(), &Share::count);
  } else {
    rank(inquiry, verdict.tally, verdict.tally_unit);
  }
  const std::vector<Share> kept = picked(question, verdict.tally);
  if (kept.empty()) {
    verdict.text = fmt::format("Nothing of the kind can be told from the {}.", photos_that(plan));
    return verdict;
  }
  verdict.answer = labels_of(kept);
  verdict.evidence = rows_of(kept);
  const bool is_compared = question.pick != Pick::all || question.times;
  verdict.text = fmt::format(
      "{}{}, by the {}.", spoken_labels(kept),
      is_compared ? fmt::format(" ({}{})", counted(kept.front().count, verdict.tally_unit),
                                kept.size() > 1 ? " each" : "")
                  : "",
      photos_that(plan));
  return verdict;
}

Verdict answer_where(Inquiry& inquiry, const Question& question) {
  const bool is_compared = question.pick != Pick::all || question.times;
  Found found = find_set(inquiry, journey_of(inquiry, question),
                         is_compared ? Focus::everything : Focus::as_worded);
  if (found.rows.isEmpty()) {
    return none_found(inquiry, found);
  }
  const Unit unit = question.unit == Unit::none ? Unit::city : question.unit;
  if (question.wants_others) {
    std::vector<Share> others = other_places(inquiry, unit, found);
    return verdict_on_shares(inquiry, question, found.plan, std::move(others));
  }
  std::vector<Share> places = shares_by(inquiry, unit, found.rows);
  if (places.empty() && question.unit == Unit::none) {
    places = shares_by(inquiry, Unit::country, found.rows);
  }
  if (places.size() == 1 && question.unit == Unit::none &&
      is_named_in(inquiry, question.set.plan, places.front().label)) {
    places = shares_by(inquiry, Unit::district, found.rows);
  }
  if (places.empty()) {
    return {.text = fmt::format("The {} do not tell where.", photos_that(found.plan)),
            .plan = found.plan,
            .evidence = found.rows};
  }
  const Share main = std::ranges::max(places, {}, &Share::count);
  const bool is_one_time = count_of(inquiry, Unit::time, found.rows) == 1;
  if (question.set.nearest != 0 && !question.set.is_about_trips && !is_compared) {
    places = {question.set.nearest > 0 ? places.front() : places.back()};
  } else if (is_one_time && !is_compared && !question.wants_sum &&
             main.count >= main_part * count_of(inquiry, Unit::moment, rows_of(places))) {
    places = {main};
  }
  return verdict_on_shares(inquiry, question, found.plan, std::move(places));
}

Verdict answer_home(Inquiry& inquiry, const Question& question) {
  Description set = question.set;
  set.plan = all_of({set.plan, {AtHome{}}});
  const Story& story = inquiry.evaluator.life().story();
  if (question.set.plan.as<Everything>() && question.set.position == 0 && !story.homes.empty()) {
    const Home latest = std::ranges::max(story.homes, {}, &Home::last_day);
    set.plan = all_of({set.plan, {When{.dates = DateRange{latest.first_day, latest.last_day}}}});
  }
  const Found found = find_set(inquiry, set, Focus::as_worded);
  std::vector<Share> towns =
      shares_by(inquiry, question.unit == Unit::none ? Unit::city : question.unit, found.rows);
  if (towns.empty()) {
    return {.text = "No town recurs enough in the photos to be home.", .plan = found.plan};
  }
  rank(inquiry, towns, Unit::day);
  return {
      .answer = towns.front().label,
      .text = fmt::format("{}, going by where everyday photos were taken.", towns.front().label),
      .plan = found.plan,
      .evidence = towns.front().rows,
      .tally = towns,
      .tally_unit = Unit::day};
}

Verdict answer_who(Inquiry& inquiry, const Question& question) {
  const Cast cast = cast_of(inquiry, question.set, question.being, question.excepted);
  if (cast.people.empty()) {
    return {.text = cast.problem, .plan = cast.plan, .evidence = cast.rows};
  }
  std::vector<Share> seen;
  for (const PersonIndex index : cast.people) {
    const Person& person = inquiry.people().everyone[index];
    seen.push_back({person.name, person.seen & cast.rows});
  }
  Verdict verdict = verdict_on_shares(inquiry, question, cast.plan.value_or(Plan{}), seen);
  if (!cast.plan) {
    verdict.text = fmt::format("That is {}.", spoken_labels(seen));
  }
  if (cast.unnamed > 0) {
    verdict.text +=
        fmt::format(" Also seen: {} without a name.", counted(cast.unnamed, Unit::person));
  }
  return verdict;
}

Verdict answer_what(Inquiry& inquiry, const Question& question) {
  const Found found = find_set(inquiry, question.set, Focus::as_worded);
  if (found.rows.isEmpty()) {
    return none_found(inquiry, found);
  }
  const Plan plan = looks_at_pictures(question.set.plan) && !question.set.is_about_photos
                        ? Plan(Same{Key::event, {found.plan}})
                        : found.plan;
  return verdict_on_shares(inquiry, question, plan,
                           things_in(inquiry.evaluator, inquiry.senses,
                                     inquiry.evaluator.whole(plan).matches, question.thing_kind));
}

}  // namespace shoebox::answer
