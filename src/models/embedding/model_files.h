#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace shoebox {

/// The first of `names` that is a file in `folder`.
std::optional<std::filesystem::path> first_file_in(const std::filesystem::path& folder,
                                                   const std::vector<std::string_view>& names);

/// Likewise, but throws Error when there is none.
std::filesystem::path needed_file_in(const std::filesystem::path& folder,
                                     const std::vector<std::string_view>& names);

/// Hashes samples from all over each file, since hashing the whole takes seconds. Libraries store
/// names made from this: a change to it has every photo embedded again.
std::uint64_t hash_of_samples(std::span<const std::filesystem::path> files);

}  // namespace shoebox
