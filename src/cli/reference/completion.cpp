#include "cli/reference/completion.h"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "base/settings_file.h"

namespace shoebox::cli {
namespace {

/// How far some whole words lead.
struct Position {
  /// The program, then each command.
  std::vector<const CommandTree*> commands;
  /// How many values the last command has been given by position.
  std::size_t values = 0;
  /// The option whose value comes next.
  const OptionEntry* waiting = nullptr;
  bool is_past_options = false;
};

const OptionEntry* option_named(const Position& position, const std::string& name) {
  for (const CommandTree* command : std::views::reverse(position.commands)) {
    for (const OptionEntry& option : command->options) {
      if (std::ranges::count(option.names, name) > 0) {
        return &option;
      }
    }
  }
  return nullptr;
}

void advance(Position& position, const std::string& word) {
  const std::vector<CommandTree>& commands = position.commands.back()->commands;
  const auto command = std::ranges::find(commands, word, &CommandTree::name);
  if (position.waiting != nullptr) {
    // Bash splits --sort=date into three words.
    position.waiting = word == "=" ? position.waiting : nullptr;
  } else if (word == "--") {
    position.is_past_options = true;
  } else if (word.starts_with('-') && !position.is_past_options) {
    const OptionEntry* option = option_named(position, word);
    position.waiting = option != nullptr && !option->value_name.empty() ? option : nullptr;
  } else if (command != commands.end() && position.values == 0) {
    position.commands.push_back(&*command);
  } else {
    ++position.values;
  }
}

const OptionEntry* next_positional(const Position& position) {
  std::size_t passed = 0;
  for (const OptionEntry& option : position.commands.back()->options) {
    if (option.is_positional() && (option.repeats || passed++ == position.values)) {
      return &option;
    }
  }
  return nullptr;
}

/// The words that begin with what has been typed.
class Offers {
 public:
  explicit Offers(std::string typed) : typed_(std::move(typed)) {}

  void add(std::string_view word, std::string_view description = {}) {
    if (word.starts_with(typed_)) {
      lines_ += fmt::format("{}\t{}\n", word, description);
    }
  }

  [[nodiscard]] bool is_empty() const { return lines_.empty(); }
  [[nodiscard]] std::string text() const { return "words\n" + lines_; }

 private:
  std::string typed_;
  std::string lines_;
};

std::string values_of(const OptionEntry& option, const Position& position, Offers offers) {
  const std::string& name = option.value_name;
  if (offers.is_empty() && (name == "DIR" || name == "FOLDER" || name == "ROOT")) {
    return "folders\n";
  }
  if (offers.is_empty() && (name == "FILE" || name == "PATH" || name.starts_with("PHOTO"))) {
    return "files\n";
  }
  for (const std::string& choice : option.choices) {
    offers.add(choice);
  }
  if (name == "NAME" && option.is_positional() && position.commands[1]->name == "settings") {
    for (const Setting& setting : all_settings()) {
      offers.add(setting.name, setting.help);
    }
  }
  return offers.text();
}

void offer_options(const Position& position, Offers& offers) {
  for (const CommandTree* command : position.commands) {
    for (const OptionEntry& option : command->options) {
      for (const std::string& name : option.names) {
        offers.add(name, option.help);
      }
    }
  }
}

}  // namespace

std::string completions(const CommandTree& program, std::vector<std::string> words) {
  std::string typed;
  if (!words.empty()) {
    typed = std::move(words.back());
    words.pop_back();
  }
  Position position{.commands = {&program}};
  for (const std::string& word : words) {
    advance(position, word);
  }

  Offers offers(typed);
  if (position.waiting != nullptr) {
    return values_of(*position.waiting, position, offers);
  }
  if (typed.starts_with('-') && !position.is_past_options) {
    offer_options(position, offers);
    return offers.text();
  }
  if (position.values == 0) {
    for (const CommandTree& command : position.commands.back()->commands) {
      offers.add(command.name, command.summary);
    }
  }
  const OptionEntry* value = next_positional(position);
  return value == nullptr ? offers.text() : values_of(*value, position, offers);
}

}  // namespace shoebox::cli
