#pragma once

#include <string_view>

namespace shoebox {

/// How ordinary an English word is. Names of places and people are not in the dictionary.
enum class Familiarity { unknown, known, everyday };

/// `word` must be folded. Thread-safe.
Familiarity familiarity_of(std::string_view word);

}  // namespace shoebox
