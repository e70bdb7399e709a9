#pragma once

#include <string>

#include "query/run/evaluator.h"

namespace shoebox {

/// Names the condition that left a plan with no match, and what the others found:
/// `You have 31 photos in Kenya, but none showing "pizza".`
std::string explain_no_match(Evaluator& evaluator, const Plan& plan);

}  // namespace shoebox
