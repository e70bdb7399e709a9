#pragma once

#include <algorithm>

#include <CLI/CLI.hpp>

#include "cli/reference/command_tree.h"

// A header, so that only command_line.cpp compiles CLI11.

namespace shoebox::cli {

/// Accepts only some words, and keeps them in its name for the completions.
inline CLI::Validator one_of(const std::vector<std::string>& words) {
  CLI::Validator validator = CLI::IsMember(words);
  return validator.description("").name(CLI::detail::join(words, " "));
}

inline std::vector<std::string> choices_of(CLI::Option& option) {
  try {
    const std::string& words = option.get_validator(0)->get_name();
    return words.empty() ? std::vector<std::string>{} : CLI::detail::split(words, ' ');
  } catch (const CLI::OptionNotFound&) {
    return {};
  }
}

inline OptionEntry entry_of(CLI::Option& option) {
  OptionEntry entry{.help = option.get_description(),
                    .choices = choices_of(option),
                    .is_required = option.get_required(),
                    .repeats = option.get_items_expected_max() > 1};
  for (const std::string& name : option.get_snames()) {
    entry.names.push_back("-" + name);
  }
  for (const std::string& name : option.get_lnames()) {
    entry.names.push_back("--" + name);
  }
  if (entry.is_positional()) {
    entry.value_name = option.get_name();
  } else if (option.get_items_expected_max() > 0) {
    const std::string type = option.get_type_name();
    entry.value_name = type.empty() ? "VALUE" : type;
  }
  return entry;
}

inline CommandTree tree_of(CLI::App& app) {
  CommandTree tree{
      .name = app.get_name(), .summary = app.get_description(), .footer = app.get_footer()};
  CLI::App* const parent = app.get_parent();
  const auto inherited = parent == nullptr ? std::vector<CLI::Option*>() : parent->get_options();
  for (CLI::Option* option : app.get_options()) {
    // The program's own options are accepted after every command, --help among them.
    if (parent == nullptr ||
        (option != app.get_help_ptr() && std::ranges::count(inherited, option) == 0)) {
      tree.options.push_back(entry_of(*option));
    }
  }
  for (CLI::App* command : app.get_subcommands([](CLI::App*) { return true; })) {
    tree.commands.push_back(tree_of(*command));
  }
  return tree;
}

}  // namespace shoebox::cli
