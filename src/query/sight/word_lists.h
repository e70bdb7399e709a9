#pragma once

#include <string>
#include <vector>

#include "base/files.h"
#include "query/sight/vocabulary.h"

namespace shoebox::sight {

/// The lines of data/sight/vocabulary.txt, without blanks and comments.
VocabularyWords shipped_vocabulary();

/// The lines of data/sight/chinese.txt, likewise.
std::vector<std::string> shipped_glossary();

/// What tools/sight/dictionary.py wrote.
MappedFile shipped_dictionary();

}  // namespace shoebox::sight
