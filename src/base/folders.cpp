#include "base/folders.h"

#include <cstdlib>

#include <fmt/format.h>

#include "shoebox/error.h"

namespace shoebox {
namespace {

std::filesystem::path xdg_folder(const char* variable, const char* below_home) {
  if (const auto chosen = environment_variable(variable)) {
    return *chosen;
  }
  if (const auto home = environment_variable("HOME")) {
    return std::filesystem::path(*home) / below_home;
  }
  throw Error(ErrorKind::not_found,
              fmt::format("There is no home folder to keep files in. Set HOME or {}.", variable));
}

}  // namespace

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') {
    return std::nullopt;
  }
  return value;
}

std::filesystem::path user_cache_folder() {
  return xdg_folder("XDG_CACHE_HOME", ".cache");
}

std::filesystem::path user_data_folder() {
  return xdg_folder("XDG_DATA_HOME", ".local/share");
}

std::filesystem::path program_folder() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

std::filesystem::path shipped_file(const std::filesystem::path& name) {
  return program_folder().parent_path() / "share" / "shoebox" / name;
}

}  // namespace shoebox
