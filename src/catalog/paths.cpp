#include "catalog/paths.h"

#include <algorithm>

namespace shoebox {

namespace fs = std::filesystem;

fs::path stored_form(const fs::path& path) {
  fs::path stored = fs::absolute(path.empty() ? "." : path);
  if (std::ranges::find(stored, fs::path("..")) != stored.end()) {
    std::error_code failure;
    const fs::path resolved = fs::weakly_canonical(stored, failure);
    stored = failure ? stored : resolved;
  }
  stored = stored.lexically_normal();
  return stored.has_filename() ? stored : stored.parent_path();
}

bool is_within_any(std::string_view path, std::span<const fs::path> folders) {
  return std::ranges::any_of(folders, [path](const fs::path& candidate) {
    const std::string& folder = candidate.native();
    return path.starts_with(folder) &&
           (path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/');
  });
}

}  // namespace shoebox
