#include "query/run/findings.h"

#include <algorithm>
#include <ranges>
#include <tuple>

#include "catalog/row_sets.h"
#include "query/plan/wording.h"
#include "query/run/explanation.h"
#include "query/run/near_matches.h"

namespace shoebox {
namespace {

/// Scales the scores of photos that fail, so that none reaches the 0.5 of a match.
constexpr float failure_weight = 0.49F;

/// The greater comes first.
struct Precedence {
  /// Zero, unless the order is by date.
  std::int64_t by_date = 0;
  float score = 0;
  std::chrono::local_seconds time;
  Row row = 0;

  bool operator>(const Precedence& other) const {
    return std::tie(by_date, score, time, row) >
           std::tie(other.by_date, other.score, other.time, other.row);
  }
};

/// Photos without a date come last, whichever way the rest run.
std::int64_t precedence_by_date(const Moment& moment, SortOrder order) {
  constexpr std::int64_t beyond_all_times = std::int64_t{1} << 60;
  if (order == SortOrder::score) {
    return 0;
  }
  return (order == SortOrder::newest ? 1 : -1) * seconds_at(moment.local) -
         (moment.precision == TimePrecision::weak ? beyond_all_times : 0);
}

/// The best `count` of some rows, without their words yet.
template <typename Score>
std::vector<Finding> best_of(const Snapshot& snapshot, const RowSet& rows, Score score_of,
                             std::size_t count, SortOrder order = SortOrder::score) {
  count = std::min<std::size_t>(count, rows.cardinality());
  if (count == 0) {
    return {};
  }
  std::vector<Precedence> kept;
  std::optional<Precedence> to_beat;
  const auto thin_out = [&] {
    std::ranges::nth_element(kept, kept.begin() + (count - 1), std::greater<>{});
    kept.resize(count);
    to_beat = kept.back();
  };
  // Later rows are mostly newer, and win ties.
  for (const std::vector<Row> listed = list_of(rows);
       const Row row : listed | std::views::reverse) {
    const float score = score_of(row);
    if (to_beat && order == SortOrder::score && score < to_beat->score) {
      continue;
    }
    const Moment moment = snapshot.moment(row);
    const Precedence next{precedence_by_date(moment, order), score, moment.local, row};
    if (!to_beat || next > *to_beat) {
      kept.push_back(next);
    }
    if (kept.size() > 2 * count) {
      thin_out();
    }
  }
  thin_out();
  std::ranges::sort(kept, std::greater<>{});
  std::vector<Finding> best(count);
  std::ranges::transform(kept, best.begin(), [](const Precedence& one) {
    return Finding{.row = one.row, .score = one.score};
  });
  return best;
}

std::vector<Finding> matches_of(const Snapshot& snapshot, const Selection& selection,
                                const std::vector<Evidence>& evidence, const RowSet& shown,
                                const MatchPage& page) {
  const std::size_t offset = std::min<std::size_t>(page.offset, shown.cardinality());
  const std::size_t end = offset + std::min<std::size_t>(page.limit, shown.cardinality());
  const auto score = [&selection](Row row) { return selection.score(row); };
  std::vector<Finding> matches = best_of(snapshot, shown, score, end, page.order);
  matches.erase(matches.begin(), matches.begin() + offset);
  for (const auto& [condition, rows] : evidence) {
    const std::string words = describe(condition);
    for (Finding& match : matches) {
      if (rows.contains(match.row)) {
        const bool is_inferred =
            condition.as<InPlace>() && snapshot.moment(match.row).position_is_estimated;
        match.why += (match.why.empty() ? "" : ", ") + words;
        match.why += is_inferred ? " like the rest of its event" : "";
      }
    }
  }
  return matches;
}

std::vector<Finding> near_matches_of(Evaluator& evaluator, const Plan& plan, RowSet taken) {
  const Snapshot& snapshot = evaluator.snapshot();
  std::vector<Finding> near;
  for (const NearGroup& group : find_near_matches(evaluator, plan, taken.isEmpty())) {
    const float weight = looks_at_pictures(group.failed) ? 1.0F : failure_weight;
    const auto score = [&](Row row) { return weight * group.photos.score(row); };
    for (Finding& photo :
         best_of(snapshot, group.photos.matches - taken, score, most_near_matches)) {
      photo.why = group.met == Plan{} ? "" : describe(group.met);
      photo.fails = describe_failure(group.failed, snapshot.moment(photo.row));
      near.push_back(std::move(photo));
    }
    taken |= group.photos.matches;
  }
  std::ranges::stable_sort(near, std::greater<>{}, &Finding::score);
  near.resize(std::min(near.size(), most_near_matches));
  return near;
}

/// `ranked` holds the best matches.
std::vector<Finding> ranking_of(Evaluator& evaluator, const Plan& plan, const RowSet& matched,
                                std::vector<Finding> ranked, std::size_t count) {
  if (ranked.size() < count) {
    const Snapshot& snapshot = evaluator.snapshot();
    const std::vector<float> closeness = evaluator.closeness(plan);
    const auto score = [&closeness](Row row) { return failure_weight * closeness[row]; };
    for (Finding& photo :
         best_of(snapshot, snapshot.all() - matched, score, count - ranked.size())) {
      photo.why = "among the closest, but no match";
      ranked.push_back(std::move(photo));
    }
  }
  return ranked;
}

}  // namespace

std::vector<Finding> best_photos(Evaluator& evaluator, const Plan& plan, std::size_t count) {
  const Selection& selection = evaluator.whole(plan);
  const auto score = [&selection](Row row) { return selection.score(row); };
  std::vector<Finding> best = best_of(evaluator.snapshot(), selection.matches, score, count);
  for (Finding& photo : best) {
    photo.why = describe(plan);
  }
  return best;
}

Findings find_photos(Evaluator& evaluator, const Plan& plan, std::size_t rank_count,
                     const MatchPage& page) {
  const Snapshot& snapshot = evaluator.snapshot();
  std::vector<Evidence> evidence;
  const Selection selection = evaluator.select(plan, snapshot.all(), &evidence);
  const RowSet& matched = selection.matches;
  const RowSet shown = page.shown_among ? page.shown_among(matched) : matched;
  return {.matches = matches_of(snapshot, selection, evidence, shown, page),
          .near = near_matches_of(evaluator, plan, matched),
          .ranked =
              ranking_of(evaluator, plan, matched,
                         matches_of(snapshot, selection, evidence, matched, {.limit = rank_count}),
                         rank_count),
          .reason = matched.isEmpty() ? explain_no_match(evaluator, plan) : "",
          .matched = matched,
          .match_count = shown.cardinality()};
}

}  // namespace shoebox
