// The mark and the version come first. Each part follows its size and its XXH3 checksum. Numbers
// take eight bytes, the lowest first.
#include "catalog/shards/parts_file.h"

#include <cerrno>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/utf8.h"

namespace shoebox {
namespace {

constexpr std::size_t number_size = 8;
/// Several times what the largest batch gives.
constexpr std::uint64_t largest_part = std::uint64_t{2} << 30;

void append_number(std::string& bytes, std::uint64_t number) {
  for (std::size_t place = 0; place < number_size; ++place) {
    bytes.push_back(static_cast<char>(number >> (8 * place)));
  }
}

}  // namespace

void PartsFile::write(const std::filesystem::path& path, const Kind& kind,
                      std::span<const std::string> parts) {
  std::string bytes(kind.mark);
  append_number(bytes, kind.version);
  for (const std::string& part : parts) {
    append_number(bytes, part.size());
    append_number(bytes, XXH3_64bits(part.data(), part.size()));
    bytes += part;
  }
  write_file_atomically(path, bytes);
}

PartsFile::PartsFile(std::filesystem::path path, const Kind& kind)
    : path_(std::move(path)), file_(open_file(path_, O_RDONLY | O_NONBLOCK)) {
  if (read_at(0, kind.mark.size()) != kind.mark) {
    throw fault(ErrorKind::storage, "is damaged, or was not written by Shoebox");
  }
  if (const std::uint64_t version = number_at(kind.mark.size()); version != kind.version) {
    throw fault(ErrorKind::unsupported,
                fmt::format("has format {}, where this release reads {}. Install the same release "
                            "of Shoebox on every computer",
                            version, kind.version));
  }
  std::uint64_t end = kind.mark.size() + number_size;
  while (extents_.size() < kind.parts) {
    const Extent extent{.offset = end + 2 * number_size,
                        .size = number_at(end),
                        .checksum = number_at(end + number_size)};
    if (extent.size > largest_part) {
      throw fault(ErrorKind::storage, "is damaged");
    }
    extents_.push_back(extent);
    end = extent.offset + extent.size;
  }
  static_cast<void>(read_at(end - 1, 1));
}

std::string PartsFile::read(std::size_t part) const {
  const Extent& extent = extents_.at(part);
  std::string bytes = read_at(extent.offset, extent.size);
  if (XXH3_64bits(bytes.data(), bytes.size()) != extent.checksum) {
    throw fault(ErrorKind::storage, "is damaged");
  }
  return bytes;
}

std::string PartsFile::read_at(std::uint64_t offset, std::size_t size) const {
  std::string bytes(size, '\0');
  for (std::size_t filled = 0; filled < size;) {
    const ssize_t count =
        ::pread(file_.get(), &bytes[filled], size - filled, static_cast<off_t>(offset + filled));
    if (count == 0) {
      throw fault(ErrorKind::storage, "is cut short");
    }
    if (count < 0 && errno != EINTR) {
      throw file_error("read", path_, errno);
    }
    filled += count < 0 ? 0 : count;
  }
  return bytes;
}

std::uint64_t PartsFile::number_at(std::uint64_t offset) const {
  const std::string bytes = read_at(offset, number_size);
  std::uint64_t number = 0;
  for (std::size_t place = 0; place < number_size; ++place) {
    number |= std::uint64_t{static_cast<std::uint8_t>(bytes[place])} << (8 * place);
  }
  return number;
}

Error PartsFile::fault(ErrorKind kind, std::string_view what) const {
  return {kind, fmt::format("{} {}.", escape_invalid_utf8(path_.native()), what)};
}

}  // namespace shoebox
