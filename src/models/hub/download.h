#pragma once

#include <filesystem>

#include "models/hub/hub.h"

namespace shoebox {

/// Downloads beside `destination`, resuming what an earlier call left there, and moves the file
/// into place once its checksum is right. The caller holds the file's lock.
void download(const HubFile& file, const std::filesystem::path& destination,
              const ModelSettings& settings);

}  // namespace shoebox
