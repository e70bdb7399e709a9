#include "base/files.h"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/utf8.h"

namespace shoebox {
namespace {

std::string_view next_step(int error_number) {
  switch (error_number) {
    case ENOENT:
    case ENOTDIR:
    case EISDIR:
      return "Check the path.";
    case EACCES:
    case EPERM:
    case EROFS:
      return "Check its permissions.";
    case ENOSPC:
    case EDQUOT:
      return "Free some space, then run this again.";
    default:
      return "Check the disk, then run this again.";
  }
}

}  // namespace

Error file_error(std::string_view verb, const std::filesystem::path& path, int error_number) {
  return {error_number == ENOENT ? ErrorKind::not_found : ErrorKind::storage,
          fmt::format("Cannot {} {}: {}. {}", verb, escape_invalid_utf8(path.native()),
                      std::generic_category().message(error_number), next_step(error_number))};
}

Descriptor::~Descriptor() {
  if (is_open()) {
    ::close(number_);
  }
}

Descriptor open_file(const std::filesystem::path& path, int flags) {
  Descriptor file(::open(path.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (!file.is_open()) {
    throw file_error("open", path, errno);
  }
  return file;
}

void write_all(const Descriptor& file, std::string_view bytes, const std::filesystem::path& path) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(file.get(), bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno != EINTR) {
      throw file_error("write", path, errno);
    }
  }
}

std::string read_file(const std::filesystem::path& path) {
  const Descriptor file = open_file(path, O_RDONLY);
  std::string contents;
  std::array<char, 65536> block;
  while (const ssize_t count = ::read(file.get(), block.data(), block.size())) {
    if (count > 0) {
      contents.append(block.data(), count);
    } else if (errno != EINTR) {
      throw file_error("read", path, errno);
    }
  }
  return contents;
}

void write_file_atomically(const std::filesystem::path& path, std::string_view contents) {
  std::string draft = path.native() + ".draft-XXXXXX";
  const Descriptor file(::mkostemp(draft.data(), O_CLOEXEC));
  if (!file.is_open()) {
    throw file_error("write", path, errno);
  }
  try {
    write_all(file, contents, path);
    if (::fsync(file.get()) != 0 || ::rename(draft.c_str(), path.c_str()) != 0) {
      throw file_error("write", path, errno);
    }
  } catch (const Error&) {
    ::unlink(draft.c_str());
    throw;
  }
}

MappedFile::MappedFile(const std::filesystem::path& path) {
  const Descriptor file = open_file(path, O_RDONLY);
  struct stat status{};
  if (::fstat(file.get(), &status) != 0) {
    throw file_error("read", path, errno);
  }
  const auto size = static_cast<std::size_t>(status.st_size);
  if (size == 0) {
    return;
  }
  void* start = ::mmap(nullptr, size, PROT_READ, MAP_SHARED, file.get(), 0);
  if (start == MAP_FAILED) {
    throw file_error("read", path, errno);
  }
  bytes_ = {static_cast<std::byte*>(start), size};
}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) {
    ::munmap(bytes_.data(), bytes_.size());
  }
}

}  // namespace shoebox
