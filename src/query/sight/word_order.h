#pragma once

#include <span>
#include <string>
#include <string_view>

namespace shoebox::sight {

struct TranslatedWord {
  std::string_view chinese;
  /// Empty for a word that is dropped.
  std::string_view english;
};

/// Joins the English as a caption would have it: a position comes before its noun, and a clause
/// after the noun that it describes. "Snow in 的 dog" becomes "dog in snow".
std::string in_english_order(std::span<const TranslatedWord> words);

}  // namespace shoebox::sight
