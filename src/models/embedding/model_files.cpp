#include "models/embedding/model_files.h"

#include <algorithm>

#include <fcntl.h>
#include <fmt/ranges.h>
#include <xxhash.h>

#include "base/files.h"
#include "base/utf8.h"
#include "models/weights/safetensors.h"

namespace shoebox {

std::optional<std::filesystem::path> first_file_in(const std::filesystem::path& folder,
                                                   const std::vector<std::string_view>& names) {
  for (const std::string_view name : names) {
    if (std::error_code ignored; std::filesystem::is_regular_file(folder / name, ignored)) {
      return folder / name;
    }
  }
  return std::nullopt;
}

std::filesystem::path needed_file_in(const std::filesystem::path& folder,
                                     const std::vector<std::string_view>& names) {
  if (auto found = first_file_in(folder, names)) {
    return std::move(*found);
  }
  throw Error(
      ErrorKind::not_found,
      escape_invalid_utf8(fmt::format(
          "The model in {} lacks {}. Add it, or remove the folder to use the default model.",
          folder.native(), fmt::join(names, " or "))));
}

std::uint64_t hash_of_samples(std::span<const std::filesystem::path> files) {
  constexpr std::uint64_t samples = 16;
  constexpr std::uint64_t sample_bytes = 4096;
  std::uint64_t hash = 0;
  for (const std::filesystem::path& path : files) {
    const Descriptor file = open_file(path, O_RDONLY);
    const std::uint64_t size = std::filesystem::file_size(path);
    std::vector<std::byte> sample(std::min(sample_bytes, size));
    hash += size;
    for (std::uint64_t index = 0; index < samples; ++index) {
      read_exactly(file, (size - sample.size()) * index / (samples - 1), sample, path);
      hash = XXH3_64bits_withSeed(sample.data(), sample.size(), hash);
    }
  }
  return hash;
}

}  // namespace shoebox
