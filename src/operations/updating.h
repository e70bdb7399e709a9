#pragma once

#include <filesystem>
#include <stop_token>
#include <vector>

#include "indexing/index.h"
#include "operations/workspace.h"

namespace shoebox {

/// Reports through the workspace's callbacks, and must not outlive it.
IndexOptions index_options(const Workspace& workspace, std::stop_token stop,
                           const SkippedPasses& skipped);

/// Indexes, then prepares what the first search would otherwise wait for.
IndexSummary update_library(const std::filesystem::path& library,
                            const std::vector<std::filesystem::path>& folders,
                            const IndexOptions& indexing);

}  // namespace shoebox
