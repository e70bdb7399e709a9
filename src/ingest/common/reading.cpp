#include "ingest/common/reading.h"

#include <algorithm>
#include <cerrno>
#include <memory>
#include <system_error>
#include <vector>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/utf8.h"

namespace shoebox {
namespace {

std::string_view next_step(FileFailure failure) {
  switch (failure) {
    case FileFailure::vanished:
    case FileFailure::cancelled:
      return "Run this again.";
    case FileFailure::unreadable:
      return "Check its permissions and its disk.";
    case FileFailure::too_large:
      return "Save a smaller copy beside it.";
    default:
      return "If it should be a photo, restore it from a backup.";
  }
}

ReadFailure system_failure(int error_number) {
  const bool is_gone = error_number == ENOENT || error_number == ENOTDIR;
  return {is_gone ? FileFailure::vanished : FileFailure::unreadable,
          std::generic_category().message(error_number)};
}

ContentHash canonical(XXH128_hash_t hash) {
  XXH128_canonical_t ordered;
  XXH128_canonicalFromHash(&ordered, hash);
  ContentHash content;
  std::ranges::copy(ordered.digest, content.bytes.begin());
  return content;
}

}  // namespace

FileError ReadFailure::about(std::string_view path) const {
  return {failure_, escape_invalid_utf8(
                        fmt::format("Cannot read {}: {}. {}", path, what(), next_step(failure_)))};
}

// O_NONBLOCK, because opening a pipe would otherwise wait for ever.
InputFile::InputFile(const std::string& path)
    : path_(path), descriptor_(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  struct stat status{};
  if (!descriptor_.is_open() || ::fstat(descriptor(), &status) != 0) {
    throw system_failure(errno);
  }
  if (!S_ISREG(status.st_mode)) {
    throw ReadFailure(FileFailure::not_media, "it is not a regular file");
  }
  size_ = status.st_size;
}

std::string_view InputFile::read(std::uint64_t offset, std::span<char> buffer) const {
  std::size_t filled = 0;
  while (filled < buffer.size()) {
    const ssize_t count = ::pread(descriptor(), buffer.data() + filled, buffer.size() - filled,
                                  static_cast<off_t>(offset + filled));
    if (count == 0) {
      break;
    }
    if (count > 0) {
      filled += count;
    } else if (errno != EINTR) {
      throw system_failure(errno);
    }
  }
  return {buffer.data(), filled};
}

ContentHash InputFile::hash(const std::function<bool()>& is_cancelled) const {
  constexpr std::size_t block_bytes = 256 * 1024;
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(),
                                                                       XXH3_freeState);
  XXH3_128bits_reset(state.get());
  std::vector<char> buffer(block_bytes);
  for (std::uint64_t offset = 0;; offset += block_bytes) {
    if (is_cancelled && is_cancelled()) {
      throw ReadFailure(FileFailure::cancelled, "reading was stopped");
    }
    const std::string_view block = read(offset, buffer);
    XXH3_128bits_update(state.get(), block.data(), block.size());
    if (block.size() < block_bytes) {
      return canonical(XXH3_128bits_digest(state.get()));
    }
  }
}

ContentHash hash_bytes(std::string_view bytes) {
  return canonical(XXH3_128bits(bytes.data(), bytes.size()));
}

}  // namespace shoebox
