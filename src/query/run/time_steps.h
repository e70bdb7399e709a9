#pragma once

#include "query/plan/plan.h"
#include "query/run/keys.h"

// The steps that go by time from an anchor's photos. query/plan/anchored.h defines them.

namespace shoebox {

RowSet photos_beside(const Chronology& chronology, const Beside& beside, const RowSet& anchor);
RowSet photos_between(const Chronology& chronology, const RowSet& first, const RowSet& second);
RowSet photos_shifted(const Chronology& chronology, Keys& keys, const Shift& shift,
                      const RowSet& anchor);

}  // namespace shoebox
