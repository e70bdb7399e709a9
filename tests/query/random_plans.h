#pragma once

#include <random>

#include "query/plan/plan.h"

namespace shoebox::testing {

/// A whole number from 0 up to `limit`.
int below(std::mt19937& random, int limit);

/// A plan over the years 2019 to 2022, three phrases and a few places.
Plan random_plan(std::mt19937& random, int depth);

}  // namespace shoebox::testing
