#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace shoebox {

/// Reads the character at `offset` and moves past it. Empty for bytes that are not UTF-8.
std::optional<char32_t> next_character(std::string_view text, std::size_t& offset);

void append_character(std::string& text, char32_t character);

/// Writes each byte that is not UTF-8 as an escape like `\xeb`, for paths in text and JSON.
std::string escape_invalid_utf8(std::string_view bytes);

}  // namespace shoebox
