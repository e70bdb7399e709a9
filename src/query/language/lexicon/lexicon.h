#pragma once

#include <vector>

#include "query/language/grammar/chart.h"

namespace shoebox {

/// Every reading of the sentence's tokens that needs more than a rule can say. docs/grammar.md
/// lists the categories.
std::vector<Lexeme> find_lexemes(const Grammar& grammar, const Context& context,
                                 const Sentence& sentence);

}  // namespace shoebox
