#include <cstdio>
#include <optional>

#include "base/terminal_text.h"
#include "cli/commands/commands.h"
#include "cli/terminal/output.h"
#include "cli/terminal/results.h"
#include "operations/json.h"

namespace shoebox::cli {
namespace {

/// The next line, without its ending or a byte-order mark. A line beyond any limit of a sentence
/// or a plan is cut, and is then refused as too long.
std::optional<std::string> read_line() {
  constexpr std::size_t longest_line = 32768;
  std::string line;
  int letter = 0;
  while ((letter = std::getchar()) != EOF && letter != '\n') {
    if (line.size() < longest_line) {
      line += static_cast<char>(letter);
    }
  }
  if (letter == EOF && line.empty()) {
    return std::nullopt;
  }
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  line.erase(0, line.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  line.resize(line.size() - (line.ends_with('\r') ? 1 : 0));
  return line;
}

void print_paths(const Session& session, const SearchRequest& request, const SearchResult& result) {
  for (const Hit& hit : request.rank > 0 ? result.ranked : result.matches) {
    print_line(hit.photo.path.native(), session.path_ending);
  }
  for (const std::string& note : result.notes) {
    print_message(printable(note));
  }
  if (!result.reason.empty()) {
    print_message("No match. " + printable(result.reason));
  }
}

ExitStatus search_once(const Session& session, const SearchRequest& request, Graphics graphics) {
  try {
    const SearchResult result = session.library.search(request);
    session.progress.clear();
    if (session.wants_json) {
      print_line(to_json(request, result));
    } else if (is_terminal(stdout) && session.path_ending == '\n') {
      print_result(session.library, result, graphics);
    } else {
      print_paths(session, request, result);
    }
    return result.match_count > 0 ? ExitStatus::success : ExitStatus::nothing_found;
  } catch (const std::exception& error) {
    session.progress.clear();
    if (session.wants_json) {
      print_line(failure_to_json(request, error.what()));
    }
    print_error(error.what());
    return ExitStatus::failure;
  }
}

}  // namespace

ExitStatus run_search(const Session& session, const SearchArguments& arguments) {
  if (!arguments.reads_lines) {
    return search_once(session, arguments.request, arguments.graphics);
  }
  SearchRequest request = arguments.request;
  while (auto line = read_line()) {
    request.text = std::move(*line);
    search_once(session, request, arguments.graphics);
    if (!session.wants_json) {
      print_line("", session.path_ending);
    }
    flush_output();
  }
  return ExitStatus::success;
}

}  // namespace shoebox::cli
