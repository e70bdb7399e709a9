#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "query/plan/plan.h"

namespace shoebox {

inline constexpr std::size_t longest_plan_bytes = 16384;
inline constexpr int deepest_plan_nesting = 32;
inline constexpr int most_plan_conditions = 200;

/// The plan as people edit it: `see("zebra") & place("Kenya") - when(2021)`.
std::string print_plan(const Plan& plan);

/// The inverse of print_plan(). Throws an Error that points at the first mistake.
Plan parse_plan(std::string_view text);

}  // namespace shoebox
