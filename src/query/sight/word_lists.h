#pragma once

#include <string>
#include <vector>

namespace shoebox::sight {

/// The lines of data/sight/vocabulary.txt, without blanks and comments.
std::vector<std::string> shipped_vocabulary();

/// The lines of data/sight/chinese.txt, likewise.
std::vector<std::string> shipped_glossary();

}  // namespace shoebox::sight
