#pragma once

#include <string_view>

#include "models/hub/hub.h"

namespace shoebox {

/// SigLIP 2: its configuration, tokenizer and weights.
ModelRole embedding_role();

/// What find_checkpoint() calls those weights.
inline constexpr std::string_view default_embedding_name = "siglip2-70e37aa1e602a3b8";

}  // namespace shoebox
