#pragma once

#include <string_view>

namespace shoebox {

/// Loads lib/shoebox/<name>.so for good, and returns what its `shoebox_plugin()` returns.
///
/// oneDNN, libcurl and the libraries that they bring take longer to load
/// than a search by date or place takes to run. So each sits behind an interface in this folder,
/// and is loaded on first use. Thread-safe.
const void* load_plugin(std::string_view name);

template <typename Interface>
const Interface& plugin() {
  static const auto* const loaded = static_cast<const Interface*>(load_plugin(Interface::file));
  return *loaded;
}

}  // namespace shoebox
