#include "shoebox/library.h"

#include "catalog/catalog.h"
#include "indexing/index.h"
#include "indexing/reporter.h"
#include "indexing/watching/watch.h"
#include "life/collections/marks.h"
#include "life/stored_life.h"
#include "operations/asking/asking.h"
#include "operations/names_in_photos.h"
#include "operations/photos.h"
#include "operations/searching.h"
#include "operations/updating.h"
#include "operations/workspace.h"
#include "query/sight/model_sight.h"

namespace shoebox {
namespace {

std::string step_of(IndexPhase phase) {
  switch (phase) {
    case IndexPhase::scanning:
      return "Finding files";
    case IndexPhase::reading_headers:
      return "Reading dates and places";
    case IndexPhase::reading_pictures:
      return "Looking at pictures";
    case IndexPhase::finding_faces:
      return "Finding faces";
    case IndexPhase::reading_text:
      return "Reading text";
    case IndexPhase::reading_videos:
      return "Looking through videos";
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

/// As the settings are now. While their file is malformed, as it may be during an edit, `last`.
std::optional<std::filesystem::path> models_folder_or(const Workspace& workspace,
                                                      std::optional<std::filesystem::path> last) {
  try {
    return workspace.model_settings().folder;
  } catch (const Error&) {
    return last;
  }
}

Photo visible_photo(Workspace& workspace, ItemId item) {
  std::optional<ItemRecord> record = workspace.catalog().record(item);
  if (!record) {
    throw Error(ErrorKind::not_found, "That photo has just left the library.");
  }
  Life& life = workspace.life();
  return NamesInPhotos(life.people(), life.snapshot()).added_to(photo_of(std::move(*record)));
}

}  // namespace

IndexOptions index_options(const Workspace& workspace, std::stop_token stop,
                           const SkippedPasses& skipped) {
  const LibraryOptions& options = workspace.options;
  IndexOptions indexing{.models = workspace.model_settings(),
                        .stop = std::move(stop),
                        .skips_faces = skipped.faces,
                        .skips_ocr = skipped.ocr};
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
  return indexing;
}

IndexSummary update_library(const std::filesystem::path& library,
                            const std::vector<std::filesystem::path>& folders,
                            const IndexOptions& indexing) {
  IndexSummary summary = shoebox::index(library, folders, indexing);
  if (!summary.was_stopped && summary.embedded > 0) {
    summary.was_stopped = !prepare_searching(indexing.models, indexing.stop);
  }
  return summary;
}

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
  return index(folders, std::move(stop), SkippedPasses{});
}

IndexSummary Library::index(const std::vector<std::filesystem::path>& folders, std::stop_token stop,
                            const SkippedPasses& skipped) {
  return update_library(folder(), folders, index_options(*workspace_, std::move(stop), skipped));
}

void Library::watch(const std::vector<std::filesystem::path>& folders, std::stop_token stop,
                    const std::function<void(const IndexSummary&)>& on_update,
                    const SkippedPasses& skipped) {
  const IndexOptions indexing = index_options(*workspace_, std::move(stop), skipped);
  // The settings may come to name other models. Keeping to the old would undo an index run's work.
  std::optional<std::filesystem::path> models = indexing.models.folder;
  const auto update_as_set = [&](const auto& roots, IndexOptions options) {
    options.models.folder = models = models_folder_or(*workspace_, models);
    return update_library(folder(), roots, options);
  };
  const auto has_other_models = [&] {
    const auto before = std::exchange(models, models_folder_or(*workspace_, models));
    return models != before;
  };
  shoebox::watch(
      folder(), folders, indexing,
      {.update = update_as_set, .on_update = on_update, .has_new_settings = has_other_models},
      *make_notifier());
}

SearchResult Library::search(const SearchRequest& request) {
  return workspace_->searcher().search(request, workspace_->today());
}

Answer Library::ask(const AskRequest& request) {
  return shoebox::ask(*workspace_, request);
}

void Library::list(const std::function<void(const Photo&)>& visit) {
  // Not the workspace's own life, which a search by `visit` might replace.
  const Catalog& catalog = workspace_->catalog();
  const auto life = open_life(catalog, "");
  const NamesInPhotos names(life->people(), life->snapshot());
  const std::set<ItemId> hidden = read_hidden(catalog);
  catalog.visit_by_date([&](const ItemRecord& record) {
    if (!hidden.contains(record.id)) {
      visit(names.added_to(photo_of(record)));
    }
  });
}

std::optional<std::string> Library::thumbnail(std::int64_t photo_id) {
  return workspace_->catalog().thumbnail(static_cast<ItemId>(photo_id));
}

Photo Library::photo(std::int64_t photo_id) {
  return visible_photo(*workspace_, workspace_->item_named(std::to_string(photo_id)));
}

Photo Library::photo_at(const std::filesystem::path& file) {
  return visible_photo(*workspace_,
                       workspace_->item_named(std::filesystem::absolute(file).native()));
}

LibraryStatus Library::status() {
  return workspace_->catalog().status();
}

}  // namespace shoebox
