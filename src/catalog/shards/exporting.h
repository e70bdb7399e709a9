#pragma once

#include <filesystem>

#include "catalog/shards/shard.h"

namespace shoebox {

/// What a small library has learnt from its files, without a recipe. Files whose pictures are
/// still to be read are left out.
Shard export_shard(const std::filesystem::path& library);

}  // namespace shoebox
