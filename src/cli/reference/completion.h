#pragma once

#include <string>
#include <vector>

#include "cli/reference/command_tree.h"

namespace shoebox::cli {

/// What a shell may offer for the last of `words`, which follow the program's name. The scripts in
/// packaging/completions read it: a line "files", "folders" or "words", and after the last a line
/// for each word, with a tab before its description.
std::string completions(const CommandTree& program, std::vector<std::string> words);

}  // namespace shoebox::cli
