#pragma once

#include <string>
#include <string_view>

namespace shoebox {

/// Text that is safe to show on one line of a terminal: control characters and bytes that are not
/// UTF-8 become escapes like `\x1b`, so that a file's name cannot drive the terminal.
std::string printable(std::string_view text);

/// How many columns printable text takes. Chinese characters take two.
int display_width(std::string_view text);

}  // namespace shoebox
