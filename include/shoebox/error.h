#pragma once

#include <stdexcept>
#include <string>

namespace shoebox {

/// What a caller can do about an error. Later releases may add kinds.
enum class ErrorKind {
  bad_input,    ///< Correct the argument, sentence, plan or file.
  not_found,    ///< A file, folder or library is not there.
  busy,         ///< Another process holds the library; try again.
  storage,      ///< A disk is full, read-only or failing, or the library is damaged.
  network,      ///< A download failed; trying again resumes it.
  unsupported,  ///< A library, model or format that this release cannot read.
};

/// A failure that is not a bug. The message names the cause, then the next step.
class Error : public std::runtime_error {
 public:
  Error(ErrorKind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

  [[nodiscard]] ErrorKind kind() const { return kind_; }

 private:
  ErrorKind kind_;
};

}  // namespace shoebox
