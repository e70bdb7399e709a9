#pragma once

#include <string>
#include <string_view>

namespace shoebox {

/// Bytes that are not UTF-8 become U+FFFD.
std::string in_lower_case(std::string_view text);

/// Trims white space, and makes each run of it one space.
std::string with_single_spaces(std::string_view text);

/// As SigLIP 1 saw text in training: in lower case, without ASCII punctuation, singly spaced.
std::string canonical_text(std::string_view text);

}  // namespace shoebox
