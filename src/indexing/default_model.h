#pragma once

#include <filesystem>

#include "indexing/picture_model.h"

namespace shoebox {

/// As find_embedding_model(), for whatever may give `library` another model. It throws Error unless
/// that one works, and carries the user's work over to it. Warns through `options`.
FindPictureModel model_finder_for(const std::filesystem::path& library,
                                  const IndexOptions& options);

}  // namespace shoebox
