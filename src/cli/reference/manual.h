#pragma once

#include <string>
#include <string_view>

#include "cli/reference/command_tree.h"

namespace shoebox::cli {

/// shoebox(1), in the language of man(7).
std::string manual_page(const CommandTree& program, std::string_view version);

}  // namespace shoebox::cli
