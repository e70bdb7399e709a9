#include "query/language/lexicon/dictionary.h"

#include "base/files.h"
#include "base/folders.h"

namespace shoebox {
namespace {

/// Bisects sorted lines in place, so that a look-up touches only a few pages.
bool has_line(const MappedFile& file, std::string_view wanted) {
  std::string_view lines(reinterpret_cast<const char*>(file.bytes().data()), file.bytes().size());
  while (!lines.empty()) {
    const std::size_t middle = lines.size() / 2;
    const std::size_t begin = lines.substr(0, middle).rfind('\n') + 1;
    const std::size_t end = std::min(lines.find('\n', begin), lines.size() - 1);
    const std::string_view line = lines.substr(begin, end - begin);
    if (line == wanted) {
      return true;
    }
    lines = wanted < line ? lines.substr(0, begin) : lines.substr(end + 1);
  }
  return false;
}

}  // namespace

Familiarity familiarity_of(std::string_view word) {
  static const MappedFile everyday(shipped_file("language/everyday.words"));
  static const MappedFile known(shipped_file("language/known.words"));
  if (has_line(everyday, word)) {
    return Familiarity::everyday;
  }
  return has_line(known, word) ? Familiarity::known : Familiarity::unknown;
}

}  // namespace shoebox
