#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>

namespace shoebox {

/// Other bytes stay as they are, so it is safe for names that are not UTF-8.
inline std::string ascii_lower(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) {
    if (letter >= 'A' && letter <= 'Z') {
      letter += 'a' - 'A';
    }
  }
  return lowered;
}

inline bool is_ascii_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

inline bool holds(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

inline bool holds_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return holds(text, part); });
}

inline bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, text) != choices.end();
}

}  // namespace shoebox
