#include "models/plugins/plugin.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include "base/folders.h"
#include "shoebox/error.h"

namespace shoebox {

const void* load_plugin(std::string_view name) {
  const auto path = program_folder().parent_path() / "lib" / "shoebox" / fmt::format("{}.so", name);
  void* library = ::dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = library == nullptr ? nullptr : ::dlsym(library, "shoebox_plugin");
  if (entry == nullptr) {
    throw Error(ErrorKind::not_found,
                fmt::format("A part of Shoebox cannot be loaded: {}. Build or install it again.",
                            ::dlerror()));
  }
  return reinterpret_cast<const void* (*)()>(entry)();
}

}  // namespace shoebox
