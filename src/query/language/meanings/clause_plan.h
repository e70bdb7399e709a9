#pragma once

#include "query/language/meanings/clause.h"

namespace shoebox {

/// Whether a clause says anything of what is seen.
bool describes(const Clause& clause);

/// What is seen, then where, then when, then the exclusions.
Plan plan_of(const Sentence& sentence, const Clause& clause);

}  // namespace shoebox
