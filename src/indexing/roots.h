#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "indexing/run.h"

namespace shoebox {

/// The paths in stored form. Before there is a library, it throws as choose_roots() would, so that
/// a mistake does not leave an empty one behind.
std::vector<std::filesystem::path> named_roots(const std::filesystem::path& library,
                                               std::span<const std::filesystem::path> paths);

/// What a run is to scan: the named paths, or else the known roots. All are in stored form. A path
/// that leads into a known root by way of other links takes that root's spelling. Throws when
/// there is nothing to scan, and for a path that neither exists nor is a known root.
std::vector<std::filesystem::path> choose_roots(std::span<const std::filesystem::path> named,
                                                std::span<const std::filesystem::path> known);

/// A path in stored form, as it is spelt under the known root that it leads into, if any.
std::filesystem::path spelt_as_known(const std::filesystem::path& path,
                                     std::span<const std::filesystem::path> known);

/// A root has moved when it is missing or empty, and most of its files have just turned up
/// elsewhere. Forgets those files, and the root if none is left. Call it inside a transaction,
/// once every file has been read.
void forget_moved_roots(Run& run);

}  // namespace shoebox
