#pragma once

#include <vector>

#include "query/language/grammar/chart.h"

namespace shoebox {

/// Adds the readings of these words as a place: alone (<place>), after a cue such as "in"
/// (<cued_place>), or as an adjective (<place_adjective>).
void add_place_names(const Match& match, std::vector<Lexeme>& lexemes);

/// Drops the places that are only part of a longer name: the York of New York.
void drop_nested_place_names(std::vector<Lexeme>& lexemes);

}  // namespace shoebox
