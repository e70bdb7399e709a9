#pragma once

#include "cli/commands/commands.h"
#include "server/server.h"

namespace shoebox::cli {

struct ServeArguments {
  server::ServerOptions server;
  /// In place of the one in `server`, and of the setting.
  std::optional<std::string> host;
  bool leaves_browser_closed = false;
};

/// Until Ctrl-C.
ExitStatus run_serve(const Session& session, ServeArguments arguments);

}  // namespace shoebox::cli
