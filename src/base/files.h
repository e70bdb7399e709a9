#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "shoebox/error.h"

namespace shoebox {

/// "Cannot <verb> <path>: <cause>. <next step>", for a system call that set `error_number`.
Error file_error(std::string_view verb, const std::filesystem::path& path, int error_number);

/// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int get() const { return number_; }
  [[nodiscard]] bool is_open() const { return number_ >= 0; }

 private:
  int number_ = -1;
};

/// Opens with the flags of open(2). Child programs do not inherit it, and a file that it creates
/// is readable by its owner only.
Descriptor open_file(const std::filesystem::path& path, int flags);

/// Writes all of `bytes` at the current offset. `path` is for the error's message.
void write_all(const Descriptor& file, std::string_view bytes, const std::filesystem::path& path);

std::string read_file(const std::filesystem::path& path);

/// Readers see the old contents or the new, never a part, even after a power cut.
void write_file_atomically(const std::filesystem::path& path, std::string_view contents);

/// A whole file, mapped read-only. Moving it leaves its bytes where they are.
class MappedFile {
 public:
  MappedFile() = default;
  explicit MappedFile(const std::filesystem::path& path);
  MappedFile(MappedFile&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}
  MappedFile& operator=(MappedFile&& other) noexcept {
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~MappedFile();

  [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }

 private:
  std::span<std::byte> bytes_;
};

}  // namespace shoebox
