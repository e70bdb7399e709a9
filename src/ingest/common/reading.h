#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "base/files.h"
#include "ingest/decoder.h"
#include "records/content_hash.h"

namespace shoebox {

/// Why a file cannot be read, before it is told which file. The cause is a clause: "it is empty".
class ReadFailure : public std::runtime_error {
 public:
  ReadFailure(FileFailure failure, const std::string& cause)
      : std::runtime_error(cause), failure_(failure) {}

  [[nodiscard]] FileFailure failure() const { return failure_; }

  /// For the user: the file, the cause and the next step.
  [[nodiscard]] FileError about(std::string_view path) const;

 private:
  FileFailure failure_;
};

/// A regular file, open for reading only. Everything here throws ReadFailure.
class InputFile {
 public:
  explicit InputFile(const std::string& path);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] int descriptor() const { return descriptor_.get(); }
  /// When it was opened.
  [[nodiscard]] std::uint64_t size() const { return size_; }

  /// Gives the part of `buffer` that was filled, which is all of it unless the file ends.
  [[nodiscard]] std::string_view read(std::uint64_t offset, std::span<char> buffer) const;

  [[nodiscard]] ContentHash hash(const std::function<bool()>& is_cancelled) const;

 private:
  std::string path_;
  Descriptor descriptor_;
  std::uint64_t size_ = 0;
};

ContentHash hash_bytes(std::string_view bytes);

}  // namespace shoebox
