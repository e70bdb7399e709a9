#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "base/files.h"

namespace shoebox {

/// Bytes that a child program can open as a file. On Linux they never reach a disk. Elsewhere they
/// are in a temporary file that only its owner can read, until this is destroyed.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view bytes);

  [[nodiscard]] std::filesystem::path path() const;

 private:
  struct Holder;
  std::shared_ptr<const Holder> holder_;
};

}  // namespace shoebox
