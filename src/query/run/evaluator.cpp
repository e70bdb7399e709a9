#include "query/run/evaluator.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "base/overloaded.h"
#include "catalog/row_sets.h"
#include "query/run/anchors.h"
#include "query/run/filters.h"
#include "query/run/people_filters.h"
#include "query/run/trait_filters.h"
#include "query/run/venues.h"

namespace shoebox {
namespace {

/// Filters, then what is seen, then what must not be seen.
int running_order(const Plan* part) {
  if (!looks_at_pictures(*part)) {
    return 0;
  }
  return part->as<NoneOf>() ? 2 : 1;
}

/// The phrases on the other side of a "not" from `part`.
std::vector<std::string> rivals_of(const Plan& part, const std::vector<Plan>& parts) {
  std::vector<std::string> rivals;
  for (const Plan& other : parts) {
    if (other.as<NoneOf>() != nullptr ? part.as<NoneOf>() != nullptr : !part.as<NoneOf>()) {
      continue;
    }
    for (const Plan* leaf : leaves_of(other)) {
      if (const auto* see = leaf->as<See>()) {
        rivals.push_back(see->phrase);
      }
    }
  }
  return rivals;
}

Selection selection_of(Sighting sighting) {
  return {std::move(sighting.matches), std::move(sighting.doubtful), std::move(sighting.scores)};
}

/// Each row has the best score that any of the parts gives it.
Scores best_scores_of(std::vector<Selection> parts) {
  return Scores([parts = std::move(parts)](Row row) {
    constexpr float merely_doubtful = 0.4F;
    float best = 0;
    for (const Selection& part : parts) {
      if (part.matches.contains(row)) {
        best = std::max(best, part.score(row));
      } else if (part.doubtful.contains(row)) {
        best = std::max(best, std::min(part.score(row), merely_doubtful));
      }
    }
    return best;
  });
}

/// The later part's scores, but none of its matches scores more than it did before.
Scores worst_scores_of(Scores earlier, const Selection& later) {
  if (earlier.empty() || later.scores.empty()) {
    return earlier.empty() ? later.scores : earlier;
  }
  return Scores([earlier = std::move(earlier), scores = later.scores,
                 matches = RowSet(later.matches)](Row row) {
    const float score = scores[row];
    return matches.contains(row) ? std::min(score, earlier[row]) : score;
  });
}

template <typename Value, typename Make>
const Value& recalled(std::list<std::pair<Plan, Value>>& known, const Plan& plan,
                      const Make& make) {
  const auto found = std::ranges::find(known, plan, &std::pair<Plan, Value>::first);
  return found != known.end() ? found->second : known.emplace_back(plan, make()).second;
}

}  // namespace

Selection Evaluator::select(const Plan& plan, const RowSet& candidates,
                            std::vector<Evidence>* evidence) {
  return run(plan, candidates, {.evidence = evidence});
}

const Selection& Evaluator::whole(const Plan& plan) {
  return recalled(known_, plan, [&] {
    return anchors_of(plan).empty() ? select(plan, snapshot_.all()) : select_by_anchor(*this, plan);
  });
}

const RowSet& Evaluator::matches_of(const Plan& plan) {
  return recalled(known_matches_, plan, [&] { return select(plan, snapshot_.all()).matches; });
}

const Selection& Evaluator::filtered(const Plan& condition) {
  const Overloaded select_all{
      [&](const When& when) { return select_by_time(life_, places_, when); },
      [&](const InPlace& place) { return select_by_place(life_, places_, place); },
      [&](const WithPerson& with) { return select_with_person(life_, with); },
      [&](const OnlyPeople& only) { return select_only_people(life_, only); },
      [&](const FaceCount& count) { return select_by_faces(life_, count); },
      [&](const Aged& aged) { return select_by_age(life_, aged); },
      [&](const auto& step) -> Selection {
        if constexpr (requires { photos_meeting(life_, step); }) {
          return {photos_meeting(life_, step)};
        } else {
          throw std::logic_error("the condition is no filter");
        }
      }};
  return recalled(filtered_, condition, [&] { return std::visit(select_all, condition.step); });
}

Selection Evaluator::judged(const Plan& condition, const RowSet& candidates,
                            const Setting& setting) {
  constexpr std::size_t most_kept = 8;
  for (const Judged& known : judged_) {
    if (known.condition == condition && known.rivals == setting.rivals &&
        known.candidates == candidates) {
      return known.selection;
    }
  }
  const auto* venue = condition.as<AtVenue>();
  Selection selection = venue != nullptr ? select_by_venue(*this, *venue, candidates)
                                         : look(condition, candidates, setting);
  if (judged_.size() == most_kept) {
    judged_.pop_front();
  }
  return judged_.emplace_back(condition, candidates, setting.rivals, std::move(selection))
      .selection;
}

Selection Evaluator::run(const Plan& plan, const RowSet& candidates, const Setting& setting) {
  if (candidates.isEmpty()) {
    return {};
  }
  Selection selection = std::visit(
      Overloaded{
          [&](const Everything&) { return Selection{.matches = candidates}; },
          [&](const See&) { return judged(plan, candidates, setting); },
          [&](const Like&) { return judged(plan, candidates, setting); },
          [&](const AtVenue&) { return judged(plan, candidates, setting); },
          [&](const AllOf& all) { return run_all(all.parts, candidates, setting); },
          [&](const AnyOf& any) { return run_any(any.parts, candidates, setting); },
          [&](const NoneOf&) { return run_none(plan, candidates, setting); },
          [&](const auto& step) {
            if constexpr (requires { step.parts; }) {
              const Selection& everywhere = whole(plan);
              return Selection{everywhere.matches & candidates, {}, everywhere.scores};
            } else {
              const Selection& everywhere = filtered(plan);
              return Selection{everywhere.matches & candidates, everywhere.doubtful & candidates};
            }
          },
      },
      plan.step);
  if (setting.evidence != nullptr && !plan.as<AllOf>() && !plan.as<AnyOf>()) {
    setting.evidence->push_back({plan, selection.matches});
  }
  return selection;
}

Selection Evaluator::look(const Plan& plan, const RowSet& candidates, const Setting& setting) {
  if (!candidates.intersect(snapshot_.embedded())) {
    return {};
  }
  if (const auto* see = plan.as<See>()) {
    const auto find_among = [&](const RowSet& rows) {
      return selection_of(eyes_.sight().find(snapshot_, see->phrase, rows, setting.rivals));
    };
    Selection here = find_among(candidates);
    if (!here.matches.isEmpty() || candidates == snapshot_.all()) {
      return here;
    }
    // The clearest pictures may lie elsewhere, and a true condition must not lose a photo that
    // matches without it.
    Selection everywhere = find_among(snapshot_.all());
    everywhere.matches &= candidates;
    everywhere.doubtful &= candidates;
    return everywhere.matches.isEmpty() ? here : everywhere;
  }
  const std::vector<float> example = example_of(std::get<Like>(plan.step));
  return example.empty() ? Selection{}
                         : selection_of(eyes_.sight().find_like(snapshot_, example, candidates));
}

std::vector<float> Evaluator::example_of(const Like& like) const {
  if (!like.photo) {
    return eyes_.embed_file(like.file);
  }
  const std::optional<Row> row = snapshot_.row_of(*like.photo);
  return row && snapshot_.embedded().contains(*row) ? snapshot_.embedding(*row)
                                                    : std::vector<float>{};
}

Selection Evaluator::run_all(const std::vector<Plan>& parts, const RowSet& candidates,
                             const Setting& setting) {
  std::vector<const Plan*> in_order;
  std::ranges::transform(parts, std::back_inserter(in_order), [](auto& part) { return &part; });
  std::ranges::stable_sort(in_order, {}, running_order);

  Selection all{.matches = candidates};
  for (const Plan* part : in_order) {
    Selection next = run(*part, all.matches, {rivals_of(*part, parts), setting.evidence});
    next.scores = worst_scores_of(std::move(all.scores), next);
    all = std::move(next);
  }
  all.doubtful = {};
  return all;
}

Selection Evaluator::run_any(const std::vector<Plan>& parts, const RowSet& candidates,
                             const Setting& setting) {
  Selection any;
  std::vector<Selection> selections;
  bool has_scores = false;
  for (const Plan& part : parts) {
    const Selection& next = selections.emplace_back(run(part, candidates, setting));
    any.matches |= next.matches;
    any.doubtful |= next.doubtful;
    has_scores = has_scores || !next.scores.empty();
  }
  if (has_scores) {
    any.scores = best_scores_of(std::move(selections));
  }
  any.doubtful -= any.matches;
  return any;
}

Selection Evaluator::run_none(const Plan& plan, const RowSet& candidates, const Setting& setting) {
  // Nothing can be said of photos without someone who is unknown.
  if (!unknown_people_in(life_, plan).empty()) {
    return {};
  }
  return {candidates - run_any(parts_of(plan), candidates, {.rivals = setting.rivals}).matches};
}

std::vector<float> Evaluator::closeness(const Plan& plan) {
  // A failed filter counts heavily against a photo, yet leaves its picture to order the rest.
  constexpr float failed = 0.02F;
  constexpr float doubtful = 0.5F;

  if (parts_of(plan).empty()) {
    const Selection& selection = whole(plan);
    const bool has_scores = !selection.scores.empty() && looks_at_pictures(plan);
    std::vector<float> scores(snapshot_.row_limit(), failed);
    if (has_scores) {
      for_each_row(snapshot_.all(), [&](Row row) { scores[row] = selection.scores[row]; });
    } else {
      for_each_row(selection.doubtful, [&](Row row) { scores[row] = doubtful; });
      for_each_row(selection.matches, [&](Row row) { scores[row] = 1; });
    }
    return scores;
  }
  std::vector<float> combined(snapshot_.row_limit(), plan.as<AnyOf>() ? 0.0F : 1.0F);
  const auto combine = [&](float so_far, float part) {
    if (plan.as<AnyOf>()) {
      return std::max(so_far, part);
    }
    return so_far * (plan.as<NoneOf>() ? std::max(failed, 1 - part) : part);
  };
  for (const Plan& part : parts_of(plan)) {
    std::ranges::transform(combined, closeness(part), combined.begin(), combine);
  }
  return combined;
}

}  // namespace shoebox
