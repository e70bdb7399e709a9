#include "query/run/venues.h"

#include <algorithm>
#include <atomic>
#include <list>
#include <set>

#include "base/cores.h"
#include "base/teamwork.h"
#include "catalog/row_sets.h"
#include "life/events.h"
#include "life/writing.h"
#include "query/profile/whereabouts.h"

namespace shoebox {
namespace {

using namespace std::chrono_literals;

constexpr float match_score = 0.5F;
constexpr float doubtful_score = 0.35F;
/// How far a sign with the venue's name sways a picture's vote.
constexpr float weight_of_sign = 0.5F;
constexpr float score_of_sign = 0.8F;

/// A landmark speaks for its whole visit from so many sightings, or from one in so many bursts.
constexpr std::size_t convincing_sightings = 3;
constexpr std::size_t bursts_per_sighting = 8;
/// Otherwise it speaks for the photos this near to a sighting.
constexpr auto reach_of_sighting = 10min;

constexpr std::size_t visits_per_batch = 32;

/// How surely each visit was to one kind of venue, as far as that has been asked.
struct VenueVerdict {
  std::size_t venue = 0;
  /// The photos in which its name is written.
  RowSet signs;
  /// By row.
  std::shared_ptr<std::vector<float>> scores;
  RowSet judged;
};

/// Judging a visit takes every scene of every kind, so the latest few verdicts are kept.
class VenueVerdicts {
 public:
  static constexpr Basis basis = Basis::story;

  VenueVerdict& on(std::size_t venue, const RowSet& signs, Row row_limit) {
    constexpr std::size_t most_kept = 12;
    const auto known = std::ranges::find_if(recent_, [&](const VenueVerdict& verdict) {
      return verdict.venue == venue && verdict.signs == signs;
    });
    if (known != recent_.end()) {
      recent_.splice(recent_.begin(), recent_, known);
    } else {
      recent_.push_front({venue, signs, std::make_shared<std::vector<float>>(row_limit)});
      recent_.resize(std::min(recent_.size(), most_kept));
    }
    return recent_.front();
  }

 private:
  std::list<VenueVerdict> recent_;
};

class VenueSearch {
 public:
  explicit VenueSearch(Life& life) : snapshot_(life.snapshot()), story_(life.story()) {}

  /// The visits that hold any of the rows. A photo without a clock time is one by itself.
  [[nodiscard]] std::vector<Episode> visits_with(const RowSet& rows) const {
    std::vector<Episode> visits;
    std::vector<bool> is_listed(story_.visits.all.size());
    for_each_row(rows, [&](Row row) {
      const auto visit = story_.visits.index_of(row);
      if (!visit) {
        visits.push_back({.rows = {row}});
      } else if (!is_listed[*visit]) {
        is_listed[*visit] = true;
        visits.push_back(story_.visits.all[*visit]);
      }
    });
    return visits;
  }

  [[nodiscard]] RowSet widened(const RowSet& rows) const {
    if (rows == snapshot_.all()) {
      return rows;
    }
    std::vector<std::uint8_t> is_met(story_.visits.all.size());
    for_each_row(rows, [&](Row row) {
      if (const auto visit = story_.visits.index_of(row)) {
        is_met[*visit] = 1;
      }
    });
    return rows | rows_where(snapshot_.all(), [&](Row row) {
             const auto visit = story_.visits.index_of(row);
             return visit && is_met[*visit] != 0;
           });
  }

  /// Judges the visits that `rows` make up, unless that has been done.
  void score_kind(const sight::Scenery& scenery, const RowSet& rows, VenueVerdict& verdict) const {
    const RowSet unjudged = rows - verdict.judged;
    const std::vector<Episode> visits = visits_with(
        scenery.hinting_at(verdict.venue, snapshot_, unjudged) | (verdict.signs & unjudged));
    const std::size_t batches = (visits.size() + visits_per_batch - 1) / visits_per_batch;
    std::atomic<std::size_t> next = 0;
    run_together(std::clamp<std::size_t>(batches, 1, usable_cores()), [&](std::size_t, Meeting&) {
      for (std::size_t batch = next++; batch < batches; batch = next++) {
        const auto rest = std::span(visits).subspan(batch * visits_per_batch);
        score_visits(scenery, rest.first(std::min(rest.size(), visits_per_batch)), verdict);
      }
    });
    verdict.judged |= unjudged;
  }

  [[nodiscard]] std::vector<float> score_landmark(Sighting sighting, const RowSet& signs) const {
    sighting.scores = Scores([seen = sighting.scores, &signs](Row row) {
      return signs.contains(row) ? std::max(seen[row], score_of_sign) : seen[row];
    });
    sighting.matches |= signs;
    std::vector<float> scores(snapshot_.row_limit());
    for (const Episode& visit : visits_with(sighting.matches)) {
      // At home it is on a postcard, a ticket or the television.
      if (!is_at_the_doorstep(visit, story_, snapshot_)) {
        spread(sighting, visit, scores);
      }
    }
    return scores;
  }

 private:
  /// It writes the scores of these visits' rows, and nothing else.
  void score_visits(const sight::Scenery& scenery, std::span<const Episode> visits,
                    const VenueVerdict& verdict) const {
    RowSet rows;
    for (const Episode& visit : visits) {
      rows.addMany(visit.rows.size(), visit.rows.data());
    }
    sight::VenueChances chances = scenery.chances(snapshot_, rows);
    for (const Row row : rows& verdict.signs & snapshot_.embedded()) {
      std::vector<float>& vote = chances.at(row);
      std::ranges::for_each(vote, [](float& chance) { chance *= 1 - weight_of_sign; });
      vote[verdict.venue] += weight_of_sign;
    }
    const auto score_of = [&](VenueGuess guess) {
      return guess.venue == verdict.venue ? guess.score : 0;
    };
    for (const Episode& visit : visits) {
      const Whereabouts found = judge_visit(visit, chances, story_, snapshot_);
      for (std::size_t index = 0; index < visit.rows.size(); ++index) {
        (*verdict.scores)[visit.rows[index]] =
            std::max(score_of(found.whole), score_of(found.stretches[index]));
      }
    }
  }

  [[nodiscard]] std::size_t bursts_among(const std::vector<Row>& rows) const {
    std::set<std::optional<std::uint32_t>> bursts;
    for (const Row row : rows) {
      bursts.insert(story_.bursts.index_of(row));
    }
    return bursts.size();
  }

  void spread(const Sighting& sighting, const Episode& visit, std::vector<float>& scores) const {
    const auto instant = [this](Row row) { return instant_of(snapshot_.moment(row)); };
    std::vector<Row> seen;
    float best = 0;
    for (const Row row : visit.rows) {
      if (sighting.matches.contains(row)) {
        seen.push_back(row);
        best = std::max(best, sighting.scores[row]);
      }
    }
    const std::size_t sightings = bursts_among(seen);
    const bool is_convincing = is_one_spot(visit, snapshot_) &&
                               (sightings >= convincing_sightings ||
                                sightings * bursts_per_sighting >= bursts_among(visit.rows));
    for (const Row row : visit.rows) {
      const auto next =
          std::ranges::lower_bound(seen, instant(row) - reach_of_sighting, {}, instant);
      const bool is_near = next != seen.end() && instant(*next) <= instant(row) + reach_of_sighting;
      // The photos that show it come first.
      const float by_company = is_convincing || is_near ? (match_score + best) / 2 : doubtful_score;
      scores[row] = std::max(by_company, sighting.scores[row]);
    }
  }

  const Snapshot& snapshot_;
  const Story& story_;
};

Selection selection_by(std::shared_ptr<const std::vector<float>> scores, const RowSet& candidates) {
  const std::vector<float>& by_row = *scores;
  const RowSet near =
      rows_where(candidates, [&](Row row) { return by_row[row] >= doubtful_score; });
  const RowSet matches = rows_where(near, [&](Row row) { return by_row[row] >= match_score; });
  return {matches, near - matches,
          Scores([scores = std::move(scores)](Row row) { return (*scores)[row]; })};
}

}  // namespace

Selection select_by_venue(Evaluator& evaluator, const AtVenue& venue, const RowSet& candidates) {
  const Snapshot& snapshot = evaluator.snapshot();
  const VenueSearch search(evaluator.life());
  const RowSet rows = search.widened(candidates);
  if (!rows.intersect(snapshot.embedded())) {
    return {};
  }
  const RowSet signs = evaluator.life().writing().pictures_with(venue.phrase);
  Sight& sight = evaluator.eyes().sight();
  const sight::Scenery* scenery = sight.scenery();
  if (const auto kind = scenery != nullptr ? scenery->venue_named(venue.phrase) : std::nullopt) {
    VenueVerdict& verdict =
        evaluator.life().kept<VenueVerdicts>().on(*kind, signs, snapshot.row_limit());
    search.score_kind(*scenery, rows, verdict);
    return selection_by(verdict.scores, candidates);
  }
  // Among few photos, any tower would pass for the one that is meant.
  Sighting sighting = sight.find(snapshot, venue.phrase, snapshot.all(), {});
  sighting.matches = sighting.is_faint ? RowSet() : sighting.matches & rows;
  return selection_by(std::make_shared<const std::vector<float>>(
                          search.score_landmark(std::move(sighting), signs & rows)),
                      candidates);
}

}  // namespace shoebox
