#pragma once

#include <filesystem>
#include <system_error>

#include "base/files.h"
#include "base/folders.h"

namespace shoebox {

/// Holds what Shoebox derives from models. All of it can be made again.
inline std::filesystem::path model_cache_folder() {
  return user_cache_folder() / "shoebox" / "models";
}

/// Makes the folders that a file at `path` needs.
inline void make_room_for(const std::filesystem::path& path) {
  std::error_code failure;
  std::filesystem::create_directories(path.parent_path(), failure);
  if (failure) {
    throw file_error("create", path.parent_path(), failure.value());
  }
}

}  // namespace shoebox
