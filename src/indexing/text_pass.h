#pragma once

#include "indexing/picture_model.h"
#include "indexing/run.h"

namespace shoebox {

/// Records which new pictures are likely to hold text. The model must embed phrases.
void judge_new_pictures(Run& run, const PictureModel& model);

/// Judges which new pictures are likely to hold text, and reads those that have a copy that passes
/// the filter, newest first. Without a usable model it warns once, and they stay owed.
void read_texts(Run& run, const PictureModel& model, const PathFilter& is_wanted);

}  // namespace shoebox
