#pragma once

#include <filesystem>

#include "models/hub/hub.h"

namespace shoebox {

/// Whether `path` has the size and SHA-256 of `file`.
///
/// A file that passes gets a receipt in the model cache, with its inode and modification time.
/// It is not hashed again until one of them changes, even if it is renamed.
bool is_intact(const std::filesystem::path& path, const HubFile& file,
               const ModelSettings& settings);

}  // namespace shoebox
