#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "query/language/grammar/grammar.h"

namespace shoebox {

/// One statement of a grammar file, with its choices and optional parts spelt out.
struct RuleText {
  Symbol category{};
  std::vector<std::vector<Symbol>> patterns;
  std::shared_ptr<const Term> meaning;
  float cost = 0;
};

/// Reads `<category> = pattern | pattern -> action($1) ~cost`. Throws an Error at a mistake.
RuleText parse_rule(std::string_view statement,
                    const std::function<Symbol(const std::string&)>& intern);

}  // namespace shoebox
