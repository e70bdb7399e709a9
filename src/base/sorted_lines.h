#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

#include "base/files.h"

namespace shoebox {

/// In a file of sorted lines, each a key and perhaps a tab and a value, the value of `wanted`.
/// It bisects the file in place, so a look-up touches only a few pages.
inline std::optional<std::string_view> look_up_line(const MappedFile& file,
                                                    std::string_view wanted) {
  std::string_view lines(reinterpret_cast<const char*>(file.bytes().data()), file.bytes().size());
  while (!lines.empty()) {
    const std::size_t begin = lines.substr(0, lines.size() / 2).rfind('\n') + 1;
    const std::size_t end = std::min(lines.find('\n', begin), lines.size() - 1);
    const std::string_view line = lines.substr(begin, end - begin);
    const std::string_view key = line.substr(0, line.find('\t'));
    if (key == wanted) {
      return line.substr(std::min(key.size() + 1, line.size()));
    }
    lines = wanted < key ? lines.substr(0, begin) : lines.substr(end + 1);
  }
  return std::nullopt;
}

}  // namespace shoebox
