#pragma once

#include <string_view>

// Views into a path's bytes, which cost nothing, unlike those of std::filesystem::path.

namespace shoebox {

/// With its last slash.
inline std::string_view folder_of(std::string_view path) {
  return path.substr(0, path.rfind('/') + 1);
}

inline std::string_view name_of(std::string_view path) {
  return path.substr(folder_of(path).size());
}

inline std::string_view stem_of(std::string_view path) {
  const std::string_view name = name_of(path);
  return name.substr(0, name.rfind('.'));
}

/// With its dot; empty when there is none.
inline std::string_view extension_of(std::string_view path) {
  return name_of(path).substr(stem_of(path).size());
}

}  // namespace shoebox
