#pragma once

#include <optional>

#include "cli/commands/commands.h"
#include "cli/commands/mcp.h"
#include "cli/commands/serve.h"

namespace shoebox::cli {

struct CommandLine {
  /// The first word of the command that was chosen.
  std::string command;
  LibraryOptions library;
  bool wants_json = false;
  bool ends_paths_with_zero = false;
  std::vector<std::filesystem::path> folders;
  SkippedPasses skipped;
  bool watches = false;
  std::vector<std::string> words;
  SearchArguments search{.graphics = detect_graphics()};
  AskArguments ask{.graphics = search.graphics};
  McpArguments mcp;
  ServeArguments serve;
  std::vector<Operation> operations = all_operations();
  /// The one chosen from those, if any, and what was given for it.
  const Operation* operation = nullptr;
  Arguments given;
};

/// Fills `arguments`. Gives a status when nothing is left to do, as after --help or a mistake.
std::optional<ExitStatus> read_command_line(int count, char** words, CommandLine& arguments);

}  // namespace shoebox::cli
