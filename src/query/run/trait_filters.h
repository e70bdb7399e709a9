#pragma once

#include "life/life.h"
#include "query/plan/plan.h"

// The conditions that need no judgement: each gives every photo of the library that meets it.

namespace shoebox {

RowSet photos_meeting(Life& life, const Chosen& chosen);
RowSet photos_meeting(Life& life, const Located& located);
RowSet photos_meeting(Life& life, const Reads& reads);
RowSet photos_meeting(Life& life, const Labelled& label);
RowSet photos_meeting(Life& life, const InAlbum& album);
RowSet photos_meeting(Life& life, const InArea& area);
RowSet photos_meeting(Life& life, const AtHome& home);
RowSet photos_meeting(Life& life, const OfKind& kind);
RowSet photos_meeting(Life& life, const FromCamera& camera);
RowSet photos_meeting(Life& life, const Rated& rated);
RowSet photos_meeting(Life& life, const Favourite& favourite);

}  // namespace shoebox
