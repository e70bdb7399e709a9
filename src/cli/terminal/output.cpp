#include "cli/terminal/output.h"

#include <cerrno>
#include <sstream>

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/files.h"
#include "base/folders.h"
#include "base/terminal_text.h"

namespace shoebox::cli {
namespace {

std::string styled(std::string_view text, int style) {
  static const bool has_styles = is_terminal(stdout) && !environment_variable("NO_COLOR") &&
                                 environment_variable("TERM") != "dumb";
  return has_styles ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
}

}  // namespace

bool is_terminal(std::FILE* stream) {
  return ::isatty(::fileno(stream)) != 0;
}

TerminalSize terminal_size(std::FILE* stream) {
  winsize size{};
  if (::ioctl(::fileno(stream), TIOCGWINSZ, &size) != 0 || size.ws_col == 0) {
    return {};
  }
  return {size.ws_col, size.ws_xpixel};
}

void print_line(std::string_view text, char ending) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fputc(ending, stdout);
}

void flush_output() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw file_error("write", "the output", errno);
  }
}

void print_message(std::string_view text) {
  std::fflush(stdout);
  fmt::print(stderr, "{}\n", text);
}

void print_error(std::string_view message) {
  std::istringstream lines("shoebox: " + std::string(message));
  for (std::string line; std::getline(lines, line);) {
    print_message(printable(line));
  }
}

std::string bold(std::string_view text) {
  return styled(text, 1);
}

std::string dim(std::string_view text) {
  return styled(text, 2);
}

std::string describe_bytes(std::uint64_t bytes) {
  const auto size = static_cast<double>(bytes);
  if (size >= 1e9) {
    return fmt::format("{:.2f} GB", size / 1e9);
  }
  return size >= 1e6 ? fmt::format("{:.1f} MB", size / 1e6) : fmt::format("{:.0f} kB", size / 1e3);
}

}  // namespace shoebox::cli
