#pragma once

#include <memory>

#include "catalog/catalog.h"
#include "life/people/people.h"
#include "life/story/story.h"
#include "life/traits.h"

// Takes hidden photos out of all that a Life holds. People and the story are worked out from every
// photo first, so that a name or a title outlasts the hiding of the photo that it was tied to.

namespace shoebox {

RowSet hidden_rows(const Catalog& catalog, const Snapshot& snapshot);

/// The same rows, but to it the hidden photos are gone.
std::shared_ptr<const Snapshot> without(std::shared_ptr<const Snapshot> whole,
                                        const RowSet& hidden);
People without(People people, const RowSet& hidden);
Story without(Story story, const RowSet& hidden);
Traits without(Traits traits, const RowSet& hidden);

}  // namespace shoebox
