#include "cli/commands/serve.h"

#include <condition_variable>
#include <cstdlib>
#include <mutex>

#include "base/settings_file.h"
#include "cli/terminal/interruption.h"
#include "cli/terminal/output.h"
#include "server/spawn.h"

namespace shoebox::cli {
namespace {

void announce(const Session& session, const server::Server& server) {
  session.progress.clear();
  if (session.wants_json) {
    print_line(JsonObject()
                   .text("url", server.url())
                   .integer("port", server.port())
                   .text_or_null("phone_url", server.phone_url())
                   .line());
  } else {
    print_line("Shoebox is at " + server.url());
  }
  flush_output();
  if (const std::string phone_url = server.phone_url(); !phone_url.empty()) {
    print_message("Other devices: " + phone_url +
                  "\nWhoever has this link can see and change the library. The connection is not "
                  "encrypted, so use it on a network that you trust.");
  }
  print_message("Press Ctrl-C to stop.");
}

/// Fills in what the command line left open.
void apply_settings(ServeArguments& arguments) {
  server::ServerOptions& options = arguments.server;
  if (const auto host = arguments.host ? arguments.host : setting_in_force("serve.host")) {
    options.host = *host;
  }
  if (const auto port = options.port ? std::nullopt : setting_in_force("serve.port")) {
    options.port = std::stoi(*port);
  }
}

void wait_for(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait(lock, stop, [] { return false; });
}

}  // namespace

ExitStatus run_serve(const Session& session, ServeArguments arguments) {
  apply_settings(arguments);
  const Interruption interruption;
  // The page shows the progress, and a bar would garble the address.
  arguments.server.library.on_progress = nullptr;
  server::Server server(arguments.server);
  announce(session, server);
  if (!arguments.leaves_browser_closed) {
    server::open_in_browser(server.url());
  }
  wait_for(interruption.token());
  if (!server.stop()) {
    std::_Exit(static_cast<int>(ExitStatus::success));
  }
  return ExitStatus::success;
}

}  // namespace shoebox::cli
