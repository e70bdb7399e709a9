#pragma once

#include <string>
#include <string_view>

namespace shoebox {

/// Text in the form used for comparing: lower case, without accents, full-width forms narrowed,
/// and traditional Chinese simplified. Spaces and punctuation stay.
std::string fold(std::string_view text);

/// How many letters must be added, dropped, changed or swapped to make one text the other.
int edit_distance(std::string_view first, std::string_view second);

}  // namespace shoebox
