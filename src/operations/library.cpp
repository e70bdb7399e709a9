#include "shoebox/library.h"

#include <ctime>

#include "base/folders.h"
#include "catalog/catalog.h"
#include "indexing/index.h"
#include "indexing/reporter.h"
#include "operations/photos.h"
#include "operations/searching.h"
#include "query/sight/model_sight.h"

namespace shoebox {
namespace {

std::filesystem::path chosen_folder(const LibraryOptions& options) {
  if (options.folder) {
    return *options.folder;
  }
  const auto from_environment = environment_variable("SHOEBOX_LIBRARY");
  return from_environment ? std::filesystem::path(*from_environment)
                          : user_data_folder() / "shoebox" / "library";
}

ModelSettings model_settings(const LibraryOptions& options) {
  ModelSettings settings{.folder = options.models};
  if (!settings.folder) {
    settings.folder = environment_variable("SHOEBOX_MODELS");
  }
  settings.on_progress = [report = options.on_progress](const PreparationProgress& progress) {
    if (report) {
      report({progress.step, progress.done, progress.total, progress.counts_bytes});
    }
  };
  return settings;
}

Day real_today() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  ::localtime_r(&now, &local);
  return Day{std::chrono::year(local.tm_year + 1900) / (local.tm_mon + 1) / local.tm_mday};
}

std::string step_of(IndexPhase phase) {
  switch (phase) {
    case IndexPhase::scanning:
      return "Finding files";
    case IndexPhase::reading_headers:
      return "Reading dates and places";
    case IndexPhase::reading_pictures:
      return "Looking at pictures";
    case IndexPhase::comparing_copies:
      break;
  }
  return "Comparing copies";
}

/// Spares the first search the wait. False when it was stopped.
bool prepare_searching(const ModelSettings& settings, const std::stop_token& stop) {
  const auto report = [&](const PreparationProgress& progress) {
    if (stop.stop_requested()) {
      throw Stopped{};
    }
    settings.on_progress(progress);
  };
  try {
    prepare_sight(EmbeddingModel({settings.folder, report}), report);
    return true;
  } catch (const Stopped&) {
    return false;
  }
}

}  // namespace

class Library::Workspace {
 public:
  explicit Workspace(LibraryOptions chosen)
      : options(std::move(chosen)), folder(std::filesystem::absolute(chosen_folder(options))) {}

  const Catalog& catalog() { return catalog_ ? *catalog_ : catalog_.emplace(folder); }

  Searcher& searcher() {
    return searcher_ ? *searcher_ : searcher_.emplace(catalog(), model_settings(options));
  }

  const LibraryOptions options;
  const std::filesystem::path folder;

 private:
  std::optional<Catalog> catalog_;
  std::optional<Searcher> searcher_;
};

Library::Library(LibraryOptions options)
    : workspace_(std::make_unique<Workspace>(std::move(options))) {}
Library::Library(Library&& other) noexcept = default;
Library& Library::operator=(Library&& other) noexcept = default;
Library::~Library() = default;

const std::filesystem::path& Library::folder() const {
  return workspace_->folder;
}

IndexSummary Library::index(const std::vector<std::filesystem::path>& folders,
                            std::stop_token stop) {
  const LibraryOptions& options = workspace_->options;
  IndexOptions indexing{.models = model_settings(options), .stop = std::move(stop)};
  indexing.on_progress = [&options](IndexPhase phase, std::uint64_t done, std::uint64_t total) {
    if (options.on_progress) {
      options.on_progress({step_of(phase), done, total});
    }
  };
  indexing.on_warning = [&options](const std::filesystem::path&, const std::string& message) {
    if (options.on_warning) {
      options.on_warning(message);
    }
  };
  IndexSummary summary = shoebox::index(folder(), folders, indexing);
  if (!summary.was_stopped && summary.embedded > 0) {
    summary.was_stopped = !prepare_searching(indexing.models, indexing.stop);
  }
  return summary;
}

SearchResult Library::search(const SearchRequest& request) {
  return workspace_->searcher().search(request, workspace_->options.today.value_or(real_today()));
}

void Library::list(const std::function<void(const Photo&)>& visit) {
  workspace_->catalog().visit_by_date([&](const ItemRecord& record) { visit(photo_of(record)); });
}

std::optional<std::string> Library::thumbnail(std::int64_t photo_id) {
  return workspace_->catalog().thumbnail(static_cast<ItemId>(photo_id));
}

LibraryStatus Library::status() {
  return workspace_->catalog().status();
}

}  // namespace shoebox
