#include "base/memory_file.h"

#include <cerrno>
#include <cstdlib>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "base/platform.h"

namespace shoebox {

struct MemoryFile::Holder {
#ifdef __linux__
  Descriptor file = make_nameless_file();
  std::string name = fmt::format("/proc/{}/fd/{}", ::getpid(), file.get());
#else
  std::string name = std::filesystem::temp_directory_path() / "shoebox-XXXXXX";
  Descriptor file{::mkostemp(name.data(), O_CLOEXEC)};

  ~Holder() {
    if (file.is_open()) {
      ::unlink(name.c_str());
    }
  }
#endif
};

MemoryFile::MemoryFile(std::string_view bytes) : holder_(std::make_shared<const Holder>()) {
  if (!holder_->file.is_open()) {
    throw file_error("hold", "a picture in memory", errno);
  }
  write_all(holder_->file, bytes, "a picture in memory");
}

std::filesystem::path MemoryFile::path() const {
  return holder_->name;
}

}  // namespace shoebox
