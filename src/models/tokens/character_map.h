#pragma once

#include <string>
#include <string_view>

namespace shoebox {

/// Normalises UTF-8 by a SentencePiece model's `precompiled_charsmap`: at each place, the longest
/// rule applies. Where the map is empty or damaged, no rule does.
std::string apply_character_map(std::string_view map, std::string_view text);

}  // namespace shoebox
