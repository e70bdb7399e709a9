#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace shoebox {

/// "12,345".
inline std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) {
    digits.insert(end - 3, ",");
  }
  return digits;
}

/// "1 photo", "1,200 photos".
inline std::string counted(std::uint64_t count, std::string_view noun,
                           std::string_view plural_ending = "s") {
  return with_commas(count).append(" ").append(noun).append(count == 1 ? "" : plural_ending);
}

}  // namespace shoebox
