#pragma once

#include <string>
#include <string_view>

namespace shoebox {

/// Text in the form used for comparing: lower case, without accents, full-width forms narrowed,
/// and traditional Chinese simplified. Spaces and punctuation stay.
std::string fold(std::string_view text);

/// The folded words of a name with one space between them, and without apostrophes or full stops.
/// Places and holidays are listed under such keys.
std::string name_key(std::string_view name);

/// How many letters must be added, dropped, changed or swapped to make one text the other.
int edit_distance(std::string_view first, std::string_view second);

}  // namespace shoebox
