#include "cli/reference/manual.h"

#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/settings_file.h"

namespace shoebox::cli {
namespace {

constexpr std::string_view files_section = R"(.SH FILES
.TP
.I \(ti/.config/shoebox/settings.toml
The settings. XDG_CONFIG_HOME moves its folder, and SHOEBOX_SETTINGS names another file.
.TP
.I \(ti/.local/share/shoebox/library
The index, with the names and corrections that you typed. XDG_DATA_HOME moves it.
.TP
.IR \(ti/.cache/shoebox ", " \(ti/.cache/huggingface/hub
What can be made or downloaded again. XDG_CACHE_HOME moves them.
.SH SEE ALSO
The guides in
.I share/doc/shoebox
of the installation.
)";

/// One line, safe at the start of a line too, in which commands can be copied as they are printed.
std::string roff(std::string_view text) {
  std::string escaped = text.starts_with('.') ? "\\&" : "";
  for (const char letter : text) {
    switch (letter) {
      case '\\':
        escaped += "\\e";
        break;
      case '-':
        escaped += "\\-";
        break;
      case '\'':
        escaped += "\\(aq";
        break;
      case '"':
        escaped += "\\(dq";
        break;
      case '~':
        escaped += "\\(ti";
        break;
      default:
        escaped += letter;
    }
  }
  return escaped;
}

std::string in_bold(std::string_view text) {
  return fmt::format("\\fB{}\\fR", roff(text));
}

std::string value_in_italics(const OptionEntry& option) {
  const bool is_list = option.repeats && option.is_positional();
  return fmt::format("\\fI{}\\fR{}", roff(option.value_name), is_list ? "..." : "");
}

std::string option_list(const CommandTree& command) {
  std::string text;
  for (const OptionEntry& option : command.options) {
    std::string term =
        option.is_positional() ? "" : in_bold(fmt::to_string(fmt::join(option.names, ", ")));
    if (!option.value_name.empty()) {
      term += option.is_positional() ? "" : " ";
      term += value_in_italics(option);
    }
    text += fmt::format(".TP\n{}\n{}\n", term, option.help.empty() ? "\\&" : roff(option.help));
  }
  return text;
}

std::string footer_paragraphs(const std::string& footer) {
  std::string text;
  bool is_in_code = false;
  std::istringstream lines(footer);
  for (std::string line; std::getline(lines, line);) {
    const bool is_code = line.starts_with(' ');
    text += is_in_code && !is_code ? ".EE\n" : "";
    text += is_code && !is_in_code ? ".EX\n" : "";
    is_in_code = is_code;
    if (!line.empty()) {
      text += (is_code ? "" : ".PP\n") + roff(line) + '\n';
    }
  }
  return is_in_code ? text + ".EE\n" : text;
}

std::string command_sections(const CommandTree& parent, const std::string& parent_name) {
  std::string text;
  for (const CommandTree& command : parent.commands) {
    const std::string name = parent_name + " " + command.name;
    text += ".SS " + roff(name);
    for (const OptionEntry& option : command.options) {
      if (option.is_positional()) {
        const std::string value = value_in_italics(option);
        text += option.is_required ? " " + value : " [" + value + "]";
      }
    }
    text += fmt::format("\n{}\n{}{}{}", roff(command.summary), option_list(command),
                        footer_paragraphs(command.footer), command_sections(command, name));
  }
  return text;
}

std::string settings_section() {
  std::string text =
      ".SH SETTINGS\n"
      "An option overrides the environment variable, which overrides the settings file.\n";
  for (const Setting& setting : all_settings()) {
    text += fmt::format(".TP\n{}, {}\n{}\n", in_bold(setting.name), in_bold(setting.variable),
                        roff(setting.help));
  }
  return text;
}

}  // namespace

std::string manual_page(const CommandTree& program, std::string_view version) {
  // The first line tells man that the examples are in UTF-8.
  return fmt::format(
      ".\\\" -*- coding: UTF-8 -*-\n"
      ".TH SHOEBOX 1 \"\" \"Shoebox {}\" \"User Commands\"\n"
      ".ad l\n.nh\n"
      ".SH NAME\nshoebox \\- private, local search over your own photos\n"
      ".SH SYNOPSIS\n\\fBshoebox\\fR [\\fIOPTION\\fR...] \\fICOMMAND\\fR [\\fIARGUMENT\\fR...]\n"
      ".SH DESCRIPTION\n{}\n{}"
      ".SH OPTIONS\nThese may stand before or after any command.\n{}"
      ".SH COMMANDS\n{}{}{}",
      version, roff(program.summary), footer_paragraphs(program.footer), option_list(program),
      command_sections(program, program.name), settings_section(), files_section);
}

}  // namespace shoebox::cli
