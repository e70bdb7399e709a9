#pragma once

#include <string>

#include "cli/terminal/picture.h"

namespace shoebox::cli {

/// The ways in which terminals are given pictures.
enum class Graphics { none, kitty, iterm, sixel };

/// What this terminal is known to draw, going by its environment variables.
Graphics detect_graphics();

/// The bytes that draw a picture at the cursor.
std::string draw(const Picture& picture, Graphics graphics);

}  // namespace shoebox::cli
