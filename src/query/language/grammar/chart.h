#pragma once

#include <string>
#include <vector>

#include "query/language/grammar/grammar.h"

namespace shoebox {

/// One way to read some tokens without any rule: as themselves, a number, a place.
struct Lexeme {
  /// A token's text, or a category such as "<place>".
  std::string symbol;
  TokenSpan span;
  /// A word left to describe the picture costs 1, so a likelier reading costs less.
  float cost = 0;
  Meaning meaning;
};

struct Parse {
  Meaning meaning;
  float cost = 0;
};

/// The cheapest ways to read a whole sentence as `goal`, cheapest first: the best, and the few with
/// other meanings that come close to it.
std::vector<Parse> parse_chart(const Grammar& grammar, const Context& context,
                               const Sentence& sentence, const std::vector<Lexeme>& lexemes,
                               const std::string& goal);

}  // namespace shoebox
