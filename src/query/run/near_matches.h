#pragma once

#include <string>
#include <vector>

#include "query/run/evaluator.h"

namespace shoebox {

/// Photos that meet all of a plan but one condition.
struct NearGroup {
  Plan failed;
  Plan met;
  Selection photos;
};

/// The photos that one condition only just fails, or cannot tell about. With `widely`, also those
/// that fail one time or place outright: the pizzas that were not in Kenya.
std::vector<NearGroup> find_near_matches(Evaluator& evaluator, const Plan& plan, bool widely);

/// Why a photo fails a condition, for people: "not in Kenya", "has no position, so …".
std::string describe_failure(const Plan& condition, const Moment& moment);

}  // namespace shoebox
