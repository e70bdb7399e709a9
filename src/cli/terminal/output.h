#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>

namespace shoebox::cli {

bool is_terminal(std::FILE* stream);

struct TerminalSize {
  int columns = 80;
  /// Zero when the terminal does not tell.
  int pixels_wide = 0;
};

TerminalSize terminal_size(std::FILE* stream);

/// Results, on standard output.
void print_line(std::string_view text, char ending = '\n');

/// Throws an Error if any output was lost, as on a full disk.
void flush_output();

/// Anything else, on standard error.
void print_message(std::string_view text);

/// A message of one or more lines, whose text may come from files.
void print_error(std::string_view message);

/// Styled when standard output is a terminal and NO_COLOR is not set.
std::string bold(std::string_view text);
std::string dim(std::string_view text);

/// "1.5 GB".
std::string describe_bytes(std::uint64_t bytes);

}  // namespace shoebox::cli
