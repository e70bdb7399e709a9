#pragma once

#include "catalog/write/timeline.h"

namespace shoebox {

/// Groups again the stretches of time in which items have changed. The result is that of grouping
/// the whole library afresh. Call it within a transaction.
void regroup_events(Timeline& timeline);

}  // namespace shoebox
