#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "models/settings.h"

namespace shoebox {

/// One exact file on the Hugging Face hub.
struct HubFile {
  std::string repository;
  /// A commit, in full.
  std::string revision;
  std::string name;
  std::uint64_t bytes = 0;
  std::string sha256;
  /// The hub's cache names a small file by its Git hash. Empty for a large one.
  std::string git_hash;
};

/// A job that a model does, such as "embedding", and the files that do it by default.
struct ModelRole {
  std::string name;
  std::vector<HubFile> files;
};

/// The paths of a role's default files in the hub's cache, in its order. They are downloaded if
/// missing or damaged. `settings.folder` plays no part.
///
/// Follows HF_HUB_CACHE, HF_HOME, HF_ENDPOINT, HF_HUB_OFFLINE, SSL_CERT_FILE and the proxy
/// variables.
std::vector<std::filesystem::path> find_model(const ModelRole& role, const ModelSettings& settings);

/// Whether `find_model` can do without a download.
bool is_in_hub_cache(const ModelRole& role, const ModelSettings& settings);

/// The named files of a user's model. Empty when the folder has none of them. To have only some is
/// a mistake, and throws Error.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder,
                                            const std::vector<std::string>& names);

}  // namespace shoebox
