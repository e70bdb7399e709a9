#include "base/utf8.h"

#include <array>
#include <cstdint>

#include <fmt/format.h>
#include <unicode/utf8.h>

namespace shoebox {

std::optional<char32_t> next_character(std::string_view text, std::size_t& offset) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  UChar32 character = 0;
  U8_NEXT(bytes, offset, text.size(), character);  // NOLINT(bugprone-*): ICU's macro.
  if (character < 0) {
    return std::nullopt;
  }
  return static_cast<char32_t>(character);
}

void append_character(std::string& text, char32_t character) {
  std::array<char, U8_MAX_LENGTH> bytes{};
  std::size_t length = 0;
  U8_APPEND_UNSAFE(bytes, length, character);  // NOLINT(bugprone-*): ICU's macro.
  text.append(bytes.data(), length);
}

std::string escape_invalid_utf8(std::string_view bytes) {
  std::string text;
  for (std::size_t offset = 0; offset < bytes.size();) {
    const std::size_t start = offset;
    const bool is_valid = next_character(bytes, offset).has_value();
    for (const char byte : bytes.substr(start, offset - start)) {
      if (is_valid) {
        text += byte;
      } else {
        text += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
      }
    }
  }
  return text;
}

}  // namespace shoebox
