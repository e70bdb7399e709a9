#pragma once

#include <filesystem>
#include <string_view>

namespace shoebox {

/// The form in which paths are stored: absolute, with no dots and no final slash. Links are kept,
/// unless ".." makes it necessary to resolve them.
std::filesystem::path stored_form(const std::filesystem::path& path);

/// True also when they are equal. Both are in stored form.
bool is_within(std::string_view path, std::string_view folder);

/// A stored path, cut after its last slash.
struct SplitPath {
  explicit SplitPath(std::string_view path)
      : folder(path.substr(0, path.rfind('/') + 1)), name(path.substr(folder.size())) {}

  std::string_view folder;
  std::string_view name;
};

}  // namespace shoebox
