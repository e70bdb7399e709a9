#include "query/sight/word_lists.h"

#include <filesystem>
#include <sstream>

#include "base/files.h"
#include "base/folders.h"

namespace shoebox::sight {
namespace {

std::vector<std::string> entries_of(const std::filesystem::path& name) {
  std::istringstream text(read_file(shipped_file(name)));
  std::vector<std::string> entries;
  for (std::string line; std::getline(text, line);) {
    if (!line.empty() && !line.starts_with('#')) {
      entries.push_back(line);
    }
  }
  return entries;
}

}  // namespace

std::vector<std::string> shipped_vocabulary() {
  return entries_of("sight/vocabulary.txt");
}

std::vector<std::string> shipped_glossary() {
  return entries_of("sight/chinese.txt");
}

}  // namespace shoebox::sight
