#pragma once

#include <string>

#include "query/plan/plan.h"

namespace shoebox {

/// The plan in English, worded to follow "photos": `showing "zebra", in Kenya, in May 2021`.
std::string describe(const Plan& plan);

/// "5 April 2023".
std::string describe(Day day);

}  // namespace shoebox
