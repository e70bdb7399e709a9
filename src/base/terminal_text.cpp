#include "base/terminal_text.h"

#include <fmt/format.h>
#include <unicode/uchar.h>

#include "base/utf8.h"

namespace shoebox {

std::string printable(std::string_view text) {
  const std::string valid = escape_invalid_utf8(text);
  std::string safe;
  for (std::size_t offset = 0; offset < valid.size();) {
    const char32_t character = next_character(valid, offset).value_or(U'?');
    if (u_charType(static_cast<UChar32>(character)) == U_CONTROL_CHAR) {
      safe += fmt::format("\\x{:02x}", static_cast<unsigned>(character));
    } else {
      append_character(safe, character);
    }
  }
  return safe;
}

int display_width(std::string_view text) {
  int width = 0;
  for (std::size_t offset = 0; offset < text.size();) {
    const auto character = static_cast<UChar32>(next_character(text, offset).value_or(U'?'));
    const int kind = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
    if (u_charType(character) != U_NON_SPACING_MARK) {
      width += kind == U_EA_WIDE || kind == U_EA_FULLWIDTH ? 2 : 1;
    }
  }
  return width;
}

}  // namespace shoebox
