#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace shoebox {

/// Empty when the variable is unset or blank.
std::optional<std::string> environment_variable(const char* name);

/// The user's cache folder, following XDG.
std::filesystem::path user_cache_folder();

/// The user's data folder, following XDG.
std::filesystem::path user_data_folder();

/// Where Shoebox's programs are: the bin/ of the program or the libshoebox that holds this code.
std::filesystem::path program_folder();

/// A read-only file that ships with the program, under share/shoebox.
std::filesystem::path shipped_file(const std::filesystem::path& name);

}  // namespace shoebox
