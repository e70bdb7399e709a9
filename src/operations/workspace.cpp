#include "operations/workspace.h"

#include <ctime>

#include <fmt/format.h>

#include "base/folders.h"
#include "base/settings_file.h"
#include "catalog/notes/corrections.h"
#include "indexing/settle.h"
#include "operations/named_item.h"
#include "operations/searching.h"

namespace shoebox {
namespace {

std::filesystem::path chosen_folder(const LibraryOptions& options) {
  if (options.folder) {
    return *options.folder;
  }
  const auto chosen = setting_in_force("library.folder");
  return chosen ? std::filesystem::path(*chosen) : user_data_folder() / "shoebox" / "library";
}

Day real_today() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  ::localtime_r(&now, &local);
  return Day{std::chrono::year(local.tm_year + 1900) / (local.tm_mon + 1) / local.tm_mday};
}

/// A command may have been killed between saving a correction and publishing its effect.
void finish_interrupted_changes(const Catalog& catalog, const std::filesystem::path& folder) {
  try {
    if (has_unpublished_changes(catalog)) {
      settle_without_reading(folder);
    }
  } catch (const Error&) {
    // A library that cannot be written to is read as it stands, and the work stays owed.
    return;
  }
}

}  // namespace

Workspace::Workspace(LibraryOptions chosen)
    : options(std::move(chosen)), folder(std::filesystem::absolute(chosen_folder(options))) {}

Workspace::~Workspace() = default;

const Catalog& Workspace::catalog() {
  if (!catalog_) {
    finish_interrupted_changes(catalog_.emplace(folder), folder);
  }
  return *catalog_;
}

Searcher& Workspace::searcher() {
  if (!searcher_) {
    searcher_ = std::make_unique<Searcher>(
        catalog(), file_access, [this] { return model_settings(); }, options.viewer);
  }
  return *searcher_;
}

Life& Workspace::life() {
  return searcher().follow_catalog();
}

ItemId Workspace::item_named(std::string_view photo) {
  const ItemId item = any_item_named(catalog(), photo);
  if (searcher().is_hidden(item)) {
    throw Error(ErrorKind::not_found,
                fmt::format("That photo is hidden. To bring it back, run: shoebox hidden remove {}",
                            static_cast<std::int64_t>(item)));
  }
  return item;
}

ModelSettings Workspace::model_settings() const {
  ModelSettings settings{.folder = options.models};
  if (!settings.folder) {
    settings.folder = setting_in_force("models.folder");
  }
  settings.on_progress = [report = options.on_progress](const PreparationProgress& progress) {
    if (report) {
      report({progress.step, progress.done, progress.total, progress.counts_bytes});
    }
  };
  return settings;
}

Day Workspace::today() const {
  return options.today.value_or(real_today());
}

}  // namespace shoebox
