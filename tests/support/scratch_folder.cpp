#include "support/scratch_folder.h"

#include <cstdlib>
#include <string>

#include "base/files.h"

namespace shoebox::testing {

ScratchFolder::ScratchFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "shoebox-test-XXXXXX";
  if (::mkdtemp(pattern.data()) == nullptr) {
    throw file_error("create", pattern, errno);
  }
  path_ = std::filesystem::canonical(pattern);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace shoebox::testing
