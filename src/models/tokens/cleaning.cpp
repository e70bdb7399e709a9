#include "models/tokens/cleaning.h"

#include <utility>

#include <unicode/locid.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include "base/utf8.h"

namespace shoebox {

std::string in_lower_case(std::string_view text) {
  std::string lowered;
  icu::UnicodeString::fromUTF8(text).toLower(icu::Locale::getRoot()).toUTF8String(lowered);
  return lowered;
}

std::string with_single_spaces(std::string_view text) {
  std::string spaced;
  bool owes_space = false;
  for (std::size_t offset = 0; offset < text.size();) {
    const char32_t character = next_character(text, offset).value_or(U'\ufffd');
    if (u_isUWhiteSpace(static_cast<UChar32>(character))) {
      owes_space = !spaced.empty();
      continue;
    }
    spaced += std::exchange(owes_space, false) ? " " : "";
    append_character(spaced, character);
  }
  return spaced;
}

std::string canonical_text(std::string_view text) {
  constexpr std::string_view punctuation = R"(!"#$%&'()*+,-./:;<=>?@[\]^_`{|}~)";
  std::string lowered = in_lower_case(text);
  std::erase_if(lowered,
                [&](char letter) { return punctuation.find(letter) != std::string_view::npos; });
  return with_single_spaces(lowered);
}

}  // namespace shoebox
