#include "base/folders.h"

#include <cstdlib>

#include <dlfcn.h>
#include <fmt/format.h>
#ifdef __linux__
#include <sys/auxv.h>
#endif

#include "shoebox/error.h"

namespace shoebox {
namespace {

std::filesystem::path xdg_folder(const char* variable, const char* below_home) {
  // The XDG specification has relative paths ignored.
  if (const auto chosen = environment_variable(variable); chosen && chosen->starts_with('/')) {
    return *chosen;
  }
  if (const auto home = environment_variable("HOME")) {
    return std::filesystem::path(*home) / below_home;
  }
  throw Error(ErrorKind::not_found,
              fmt::format("There is no home folder to keep files in. Set HOME or {}.", variable));
}

/// The program or the shared library that this function is in.
std::filesystem::path own_file() {
  Dl_info own{};
  const bool is_known = ::dladdr(reinterpret_cast<const void*>(&own_file), &own) != 0;
#ifdef __linux__
  // For a program, dladdr() gives only the name that it was started by.
  Dl_info program{};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives the address as a number.
  ::dladdr(reinterpret_cast<const void*>(::getauxval(AT_PHDR)), &program);
  if (!is_known || own.dli_fbase == program.dli_fbase) {
    return std::filesystem::read_symlink("/proc/self/exe");
  }
#endif
  return std::filesystem::weakly_canonical(is_known ? own.dli_fname : "");
}

const std::filesystem::path& installation_folder() {
  static const std::filesystem::path folder = own_file().parent_path().parent_path();
  return folder;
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
  return installation_folder() / "bin";
}

std::filesystem::path shipped_file(const std::filesystem::path& name) {
  return installation_folder() / "share" / "shoebox" / name;
}

}  // namespace shoebox
