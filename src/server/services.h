#pragma once

#include <atomic>
#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

#include "base/memory_file.h"
#include "server/library/awaited_catalog.h"
#include "server/library/background_indexer.h"
#include "server/library/desk.h"
#include "server/library/recent.h"
#include "server/media/darkroom.h"
#include "server/routes/route.h"

namespace shoebox::server {

/// What routes work with. Every part is thread-safe.
struct Services {
  Services(const LibraryOptions& chosen, SkippedPasses skipped)
      : options(without_callbacks(chosen)),
        desk(options),
        back_desk(options),
        catalog(Workspace(options).folder),
        indexer(chosen, skipped, catalog) {}

  static LibraryOptions without_callbacks(LibraryOptions chosen) {
    chosen.on_progress = nullptr;
    chosen.on_warning = nullptr;
    return chosen;
  }

  const LibraryOptions options;
  Desk desk;
  /// For the commands that can take seconds, so that searches do not wait for them.
  Desk back_desk;
  AwaitedCatalog catalog;
  BackgroundIndexer indexer;
  Darkroom darkroom;
  /// Pictures to search by, as JPEGs.
  Recent<MemoryFile> uploads{16};
  /// The files of selections whose download is about to start.
  Recent<std::vector<std::filesystem::path>> downloads{16};
  Recent<std::string> face_crops{1000};
  std::atomic<int> conversions = 0;
  std::atomic<int> deeper_looks = 0;
  /// Tells long responses that the server is closing.
  std::stop_source closing;
  /// Both are set before the first request. The address is empty unless other devices may connect.
  std::string version;
  std::function<std::string()> phone_url;
};

/// One of a few places for work that takes long, held until the last copy is destroyed. Throws
/// `busy`, with the message, when `most` are taken.
std::shared_ptr<void> take_place(std::atomic<int>& taken, int most, const std::string& message);

// Each file of routes/ declares some.
std::vector<Route> operation_routes(Services& services);
std::vector<Route> photo_routes(Services& services);
std::vector<Route> transfer_routes(Services& services);
std::vector<Route> housekeeping_routes(Services& services);
Route look_deeper_route(Services& services);

/// A file of the web app, or else its page, which draws any view.
Response answer_with_app(const Request& request);

}  // namespace shoebox::server
