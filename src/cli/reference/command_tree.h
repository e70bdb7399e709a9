#pragma once

#include <string>
#include <vector>

namespace shoebox::cli {

struct OptionEntry {
  /// "-n" and "--limit". None for a value that is given by position.
  std::vector<std::string> names;
  /// What stands for its value: "FILE". Empty for a flag.
  std::string value_name;
  std::string help;
  /// The only values that it takes, if they are few.
  std::vector<std::string> choices;
  bool is_required = false;
  bool repeats = false;

  [[nodiscard]] bool is_positional() const { return names.empty(); }
};

/// What the parser accepts, from which the manual page and completions follow.
struct CommandTree {
  std::string name;
  std::string summary;
  /// What its help ends with. Lines of code are indented.
  std::string footer;
  std::vector<OptionEntry> options;
  std::vector<CommandTree> commands;
};

}  // namespace shoebox::cli
