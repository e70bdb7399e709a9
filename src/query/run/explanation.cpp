#include "query/run/explanation.h"

#include <algorithm>

#include <fmt/format.h>

#include "base/counting.h"
#include "query/plan/wording.h"
#include "query/run/anchors.h"
#include "query/run/people_filters.h"

namespace shoebox {
namespace {

std::string unknown_place(LibraryPlaces& places, const std::string& name) {
  const std::vector<GuessedPlace> guesses = places.guess(name);
  if (guesses.empty()) {
    return fmt::format("No place is known as \"{}\". Try the town or country around it.", name);
  }
  return fmt::format("No place is known as \"{}\". Did you mean {}?", name,
                     World::get().place(guesses.front().id).name);
}

std::string dates_covered(Life& life) {
  const std::optional<DateRange> range = Chronology::of(life).dates_of(life.snapshot().all());
  return range ? fmt::format("Yours run from {} to {}.", describe(range->first),
                             describe(range->last))
               : "None of yours has a date.";
}

/// For a condition that no photo at all meets.
std::string explain_alone(Evaluator& evaluator, const Plan& condition) {
  if (looks_at_pictures(condition) && evaluator.snapshot().embedded().isEmpty()) {
    return "No picture has been looked at yet. Search by date or place, or finish with: shoebox "
           "index";
  }
  for (const Plan& anchor : anchors_of(condition)) {
    if (evaluator.whole(anchor).matches.isEmpty()) {
      return explain_no_match(evaluator, anchor);
    }
  }
  if (const auto* nth = condition.as<Nth>()) {
    const Plan& anchor = nth->parts.front();
    const std::size_t count = groups_in_anchor(evaluator, nth->key, anchor).size();
    return fmt::format("Your photos {} are from {}{}.", describe(anchor), count > 0 ? "only " : "",
                       counted(count, nth->key));
  }
  std::string reason = fmt::format("You have no photos {}.", describe(condition));
  if (const auto* place = condition.as<InPlace>()) {
    if (evaluator.places().meaning_of(place->name).places.empty()) {
      return unknown_place(evaluator.places(), place->name);
    }
    if (evaluator.snapshot().places().empty()) {
      reason += " None of yours has a position.";
    }
  } else if (const auto* when = condition.as<When>(); when && when->dates) {
    reason += " " + dates_covered(evaluator.life());
  }
  return reason;
}

}  // namespace

std::string explain_no_match(Evaluator& evaluator, const Plan& plan) {
  const RowSet& all = evaluator.snapshot().all();
  if (all.isEmpty()) {
    return "The library is empty. Add a folder with: shoebox index FOLDER";
  }
  if (const auto unknown = unknown_people_in(evaluator.life(), plan); !unknown.empty()) {
    return unknown.front();
  }
  std::vector<Plan> conditions = requirements_of(plan);
  std::ranges::stable_sort(conditions, {}, looks_at_pictures);
  for (const Plan& condition : conditions) {
    const bool can_tell_now =
        !looks_at_pictures(condition) || evaluator.snapshot().embedded().isEmpty();
    if (can_tell_now && evaluator.whole(condition).matches.isEmpty()) {
      return explain_alone(evaluator, condition);
    }
  }

  std::vector<Plan> met;
  RowSet left = all;
  for (const Plan& condition : conditions) {
    RowSet next = evaluator.select(condition, left).matches;
    if (next.isEmpty() && !met.empty()) {
      const auto* exclusion = condition.as<NoneOf>();
      return fmt::format("You have {} {}, but {} {}.", counted(left.cardinality(), "photo"),
                         describe(all_of(met)), exclusion ? "all are" : "none",
                         describe(exclusion ? any_of(exclusion->parts) : condition));
    }
    if (next.isEmpty()) {
      return explain_alone(evaluator, condition);
    }
    met.push_back(condition);
    left = std::move(next);
  }
  return explain_alone(evaluator, plan);
}

}  // namespace shoebox
