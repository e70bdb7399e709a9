#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/terminal_text.h"
#include "cli/command_line.h"
#include "cli/terminal/output.h"

namespace shoebox::cli {
namespace {

ExitStatus run(CommandLine& arguments) {
  const std::string& command = arguments.command;
  ProgressBar progress;
  arguments.library.on_progress = [&progress](const Progress& step) { progress.show(step); };
  arguments.library.on_warning = [&progress](const std::string& message) {
    progress.clear();
    print_message("warning: " + printable(message));
  };
  Library library(arguments.library);
  const Session session{library, progress, arguments.wants_json,
                        arguments.ends_paths_with_zero ? '\0' : '\n'};
  if (arguments.operation != nullptr) {
    return run_operation(session, *arguments.operation, arguments.given);
  }
  if (command == "index") {
    return (arguments.watches ? run_watch : run_index)(session, arguments.folders,
                                                       arguments.skipped);
  }
  if (command == "mcp") {
    return run_mcp(session, arguments.mcp, SHOEBOX_VERSION);
  }
  if (command == "serve") {
    server::ServerOptions& options = arguments.serve.server;
    options.library = arguments.library;
    options.folders = arguments.folders;
    options.skipped = arguments.skipped;
    options.version = SHOEBOX_VERSION;
    return run_serve(session, arguments.serve);
  }
  if (command == "ask") {
    arguments.ask.request.text = fmt::to_string(fmt::join(arguments.words, " "));
    return run_ask(session, arguments.ask);
  }
  if (command == "search") {
    arguments.search.request.text = fmt::to_string(fmt::join(arguments.words, " "));
    return run_search(session, arguments.search);
  }
  return command == "list" ? run_list(session) : run_status(session);
}

ExitStatus parse_and_run(int count, char** words) {
  CommandLine arguments;
  if (const auto status = read_command_line(count, words, arguments)) {
    return *status;
  }
  const ExitStatus status = run(arguments);
  flush_output();
  return status;
}

}  // namespace
}  // namespace shoebox::cli

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape): only printing can throw.
  try {
    return static_cast<int>(shoebox::cli::parse_and_run(count, words));
  } catch (const std::exception& error) {
    shoebox::cli::print_error(error.what());
    return static_cast<int>(shoebox::cli::ExitStatus::failure);
  }
}
