#pragma once

#include <functional>
#include <list>
#include <string>
#include <vector>

#include "life/life.h"
#include "query/grounding/library_places.h"
#include "query/plan/plan.h"
#include "query/run/keys.h"
#include "query/run/selection.h"
#include "query/sight/sight.h"

namespace shoebox {

/// How plans get to look at pictures. Neither is called unless a plan needs it.
struct Eyes {
  std::function<Sight&()> sight;
  std::function<std::vector<float>(const std::string& file)> embed_file;
};

/// A single condition and the photos that were found to meet it.
struct Evidence {
  Plan condition;
  RowSet rows;
};

/// Runs plans over one snapshot. Its arguments must outlive it. One caller at a time.
class Evaluator {
 public:
  Evaluator(Life& life, LibraryPlaces& places, const Eyes& eyes)
      : life_(life), snapshot_(life.snapshot()), places_(places), eyes_(eyes), keys_(life) {}

  /// Filters run first, so that pictures are judged among what the filters left. The conditions
  /// that the matches met are added to `evidence`, when it is given.
  Selection select(const Plan& plan, const RowSet& candidates,
                   std::vector<Evidence>* evidence = nullptr);

  /// What a plan selects from the whole library. It is worked out once, and kept.
  const Selection& whole(const Plan& plan);

  /// Its matches alone. Scores take megabytes, so this is for going through many plans.
  const RowSet& matches_of(const Plan& plan);

  /// By row, from 0 to 1: how nearly each photo meets the plan, however badly it fails.
  std::vector<float> closeness(const Plan& plan);

  /// The vector to compare with. Empty for a photo that is absent, or not looked at yet.
  [[nodiscard]] std::vector<float> example_of(const Like& like) const;

  [[nodiscard]] const Snapshot& snapshot() const { return snapshot_; }
  [[nodiscard]] Life& life() const { return life_; }
  [[nodiscard]] const Eyes& eyes() const { return eyes_; }
  [[nodiscard]] LibraryPlaces& places() const { return places_; }
  Keys& keys() { return keys_; }

 private:
  /// What a part of a plan inherits from the parts around it.
  struct Setting {
    std::vector<std::string> rivals;
    std::vector<Evidence>* evidence = nullptr;
  };

  /// A picture condition as it was judged among some candidates.
  struct Judged {
    Plan condition;
    RowSet candidates;
    std::vector<std::string> rivals;
    Selection selection;
  };

  /// For a condition that does not look at pictures, and has no parts.
  const Selection& filtered(const Plan& condition);
  Selection judged(const Plan& condition, const RowSet& candidates, const Setting& setting);
  Selection run(const Plan& plan, const RowSet& candidates, const Setting& setting);
  Selection run_all(const std::vector<Plan>& parts, const RowSet& candidates,
                    const Setting& setting);
  Selection run_any(const std::vector<Plan>& parts, const RowSet& candidates,
                    const Setting& setting);
  Selection run_none(const Plan& plan, const RowSet& candidates, const Setting& setting);
  Selection look(const Plan& plan, const RowSet& candidates, const Setting& setting);

  Life& life_;
  const Snapshot& snapshot_;
  LibraryPlaces& places_;
  const Eyes& eyes_;
  Keys keys_;
  std::list<std::pair<Plan, Selection>> known_;
  std::list<std::pair<Plan, Selection>> filtered_;
  std::list<std::pair<Plan, RowSet>> known_matches_;
  /// The latest few: near matches and explanations ask for the same again.
  std::list<Judged> judged_;
};

}  // namespace shoebox
