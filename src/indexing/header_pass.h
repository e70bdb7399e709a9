#pragma once

#include "indexing/run.h"
#include "indexing/survey.h"

namespace shoebox {

/// Reads the headers of new and changed files, forgets those that are gone, and makes dates and
/// places searchable as it goes.
void read_headers(Run& run, const Survey& survey);

}  // namespace shoebox
