#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "models/hub/hub.h"

namespace shoebox {

enum class Fetching {
  copied,
  /// The folder had the default model already.
  was_there,
  /// It has other files for the role, which were left alone.
  found_another,
};

/// Copies a role's default files from the hub's cache into its folder within `models`, downloading
/// them if it must. They get `names`, in their order. The folder appears whole or not at all.
Fetching fetch_into(const std::filesystem::path& models, const ModelRole& role,
                    const std::vector<std::string>& names, const ModelSettings& settings);

}  // namespace shoebox
