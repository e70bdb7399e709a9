#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "query/run/evaluator.h"
#include "shoebox/search.h"

namespace shoebox {

struct Finding {
  Row row = 0;
  float score = 0;
  /// The conditions that it meets.
  std::string why;
  /// For a near match, the one that it fails.
  std::string fails;
};

/// All that running a plan has to tell. Each list is best first, and newest first among equals.
struct Findings {
  std::vector<Finding> matches;
  std::vector<Finding> near;
  /// The matches, then the other photos by how close they come.
  std::vector<Finding> ranked;
  /// Set when nothing matches.
  std::string reason;
  /// Every match, on the page or not, shown or not.
  RowSet matched;
  /// How many of those are shown, on all pages together.
  std::size_t match_count = 0;
};

/// Which of the matches are wanted. Only they are put in order and into words.
struct MatchPage {
  SortOrder order = SortOrder::score;
  std::size_t offset = 0;
  std::size_t limit = SIZE_MAX;
  /// Gives the matches that are to be shown. When it is empty, all are.
  std::function<RowSet(const RowSet&)> shown_among;
};

inline constexpr std::size_t most_near_matches = 100;

/// The best `count` photos that a plan selects.
std::vector<Finding> best_photos(Evaluator& evaluator, const Plan& plan, std::size_t count);

Findings find_photos(Evaluator& evaluator, const Plan& plan, std::size_t rank_count,
                     const MatchPage& page = {});

}  // namespace shoebox
