#include "query/sight/edge.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "catalog/row_sets.h"

namespace shoebox::sight {
namespace {

// Fitted for SigLIP 2 by tools/sight/fit.py, which prints these lines and holds the same rule.
constexpr float needed_base = 0.1247F;
constexpr float needed_per_luck = 0.0129F;
constexpr float needed_per_generality = -0.1462F;
constexpr float needed_per_familiarity = 0.0209F;
constexpr float edge_base = 0.005F;
constexpr float edge_per_best = 0.64F;
constexpr float log_odds_per_evidence = 161;

/// A large library nearly always holds one perfect picture, which must not push out the good ones.
constexpr float convincing_evidence = 0.14F;
/// Keeps a lone candidate from passing on almost no evidence.
constexpr float imagined_candidates = 8;

/// Below this, one famous building passes for another.
constexpr float plain_evidence = 0.085F;

constexpr float example_edge = 0.82F;
constexpr float log_odds_per_resemblance = 30;

constexpr float match_score = 0.5F;
constexpr float doubtful_score = 0.2F;

/// How the best of `count` wrong pictures grows: the expected maximum of as many normal draws.
float luck_among(std::size_t count) {
  return std::sqrt(2 * std::log(static_cast<float>(count) + imagined_candidates));
}

/// What the best candidate must reach for anything to match.
float needed_evidence(const Description& description, std::size_t candidate_count) {
  return needed_base + needed_per_luck * luck_among(candidate_count) +
         needed_per_generality * description.generality +
         needed_per_familiarity * description.familiarity;
}

float edge_for(const Description& description, float best, std::size_t candidate_count) {
  const float needed = needed_evidence(description, candidate_count);
  if (best < needed) {
    return needed;
  }
  return std::min(best, edge_base + edge_per_best * std::min(best, convincing_evidence));
}

/// `values` is by row.
Sighting cut_at(float edge, float steepness, std::shared_ptr<const float[]> values, RowSet rows) {
  const auto score_of = [edge, steepness](float value) {
    return 1 / (1 + std::exp(steepness * (edge - value)));
  };
  // Well below what is doubtful, so that rounding cannot matter.
  const float hopeless = edge - std::log(1 / doubtful_score) / steepness;
  RowSetBuilder matches;
  RowSetBuilder doubtful;
  for_each_row(rows, [&, by_row = values.get()](Row row) {
    if (by_row[row] < hopeless) {
      return;
    }
    if (const float score = score_of(by_row[row]); score >= doubtful_score) {
      (score >= match_score ? matches : doubtful).add(row);
    }
  });
  return {.matches = matches.take(),
          .doubtful = doubtful.take(),
          .scores = Scores([score_of, values = std::move(values), rows = std::move(rows)](Row row) {
            return rows.contains(row) ? score_of(values[row]) : 0.0F;
          })};
}

}  // namespace

Scan::Scan(const Snapshot& snapshot, Embedding direction, float bias)
    : snapshot_(snapshot),
      direction_(std::move(direction)),
      bias_(bias),
      products_(std::make_shared_for_overwrite<float[]>(snapshot.row_limit())) {}

std::shared_ptr<const float[]> Scan::covering(const RowSet& rows) {
  if (const RowSet missing = rows - scanned_; !missing.isEmpty()) {
    const std::vector<float> found = snapshot_.similarities(direction_, missing);
    const float* next = found.data();
    for_each_row(missing, [&next, by_row = products_.get(), bias = bias_](Row row) {
      by_row[row] = *next++ + bias;
    });
    scanned_ |= missing;
  }
  return products_;
}

Sighting find_description(const Snapshot& snapshot, const Description& description,
                          const RowSet& candidates) {
  Scan scan(snapshot, description.direction, description.bias);
  return find_description(scan, description, candidates);
}

Sighting find_description(Scan& scan, const Description& description, const RowSet& candidates) {
  RowSet rows = candidates & scan.snapshot().embedded();
  if (rows.isEmpty()) {
    return {.scores = Scores::all_zero()};
  }
  std::shared_ptr<const float[]> evidence = scan.covering(rows);
  float best = std::numeric_limits<float>::lowest();
  for_each_row(rows,
               [&best, by_row = evidence.get()](Row row) { best = std::max(best, by_row[row]); });
  const float edge = edge_for(description, best, rows.cardinality());
  Sighting sighting = cut_at(edge, log_odds_per_evidence, std::move(evidence), std::move(rows));
  sighting.is_faint = best < plain_evidence;
  return sighting;
}

Sighting find_example(const Snapshot& snapshot, std::span<const float> example,
                      const RowSet& candidates) {
  const RowSet rows = candidates & snapshot.embedded();
  Scan scan(snapshot, Embedding(example.begin(), example.end()));
  return cut_at(example_edge, log_odds_per_resemblance, scan.covering(rows), rows);
}

}  // namespace shoebox::sight
