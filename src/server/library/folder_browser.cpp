#include "server/library/folder_browser.h"

#include <algorithm>
#include <vector>

#include <strings.h>

#include "base/files.h"
#include "base/folders.h"
#include "catalog/paths.h"

namespace shoebox::server {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_folders = 5000;

fs::path home_folder() {
  return environment_variable("HOME").value_or("/");
}

/// By name, without the hidden ones.
std::vector<fs::path> folders_in(const fs::path& folder) {
  std::vector<fs::path> folders;
  std::error_code failure;
  for (fs::directory_iterator entry(folder, failure); !failure && entry != end(entry);
       entry.increment(failure)) {
    std::error_code unreachable;
    if (!entry->path().filename().native().starts_with('.') && entry->is_directory(unreachable)) {
      folders.push_back(entry->path());
    }
  }
  std::ranges::sort(folders, [](const fs::path& one, const fs::path& other) {
    return ::strcasecmp(one.c_str(), other.c_str()) < 0;
  });
  return folders;
}

std::vector<fs::path> usual_places() {
  std::vector<fs::path> places;
  for (const char* name : {"Pictures", "Photos", "图片", "Videos"}) {
    if (std::error_code unreachable; fs::is_directory(home_folder() / name, unreachable)) {
      places.push_back(home_folder() / name);
    }
  }
  if (const auto user = environment_variable("USER")) {
    for (const fs::path drives : {"/media", "/run/media"}) {
      std::ranges::move(folders_in(drives / *user), std::back_inserter(places));
    }
  }
#ifdef __APPLE__
  std::ranges::move(folders_in("/Volumes"), std::back_inserter(places));
#endif
  return places;
}

JsonObject entry_object(const fs::path& folder) {
  return JsonObject().text("name", folder.filename().native()).text("path", folder.native());
}

}  // namespace

fs::path folder_typed_as(const std::string& text) {
  const bool is_in_home = text.empty() || text == "~" || text.starts_with("~/");
  if (!is_in_home && !text.starts_with('/')) {
    throw Error(ErrorKind::bad_input,
                "Give the folder's whole path, starting with / or ~, such as ~/Pictures.");
  }
  const std::string under_home = text.empty() ? "" : text.substr(1);
  fs::path folder = stored_form(is_in_home ? home_folder().native() + under_home : text);
  std::error_code failure;
  const fs::directory_iterator listing(folder, failure);
  if (failure) {
    const bool is_absent = failure == std::errc::no_such_file_or_directory;
    throw Error(is_absent ? ErrorKind::not_found : ErrorKind::bad_input,
                file_error("open the folder", folder, failure.value()).what());
  }
  return folder;
}

JsonObject folder_object(const fs::path& folder) {
  std::vector<fs::path> folders = folders_in(folder);
  const std::int64_t total = std::ssize(folders);
  folders.resize(std::min(folders.size(), most_folders));
  return JsonObject()
      .text("path", folder.native())
      .text_or_null("parent", folder.has_relative_path() ? folder.parent_path().native() : "")
      .objects("folders", folders, entry_object)
      .integer("total", total)
      .objects("suggested", usual_places(), entry_object);
}

}  // namespace shoebox::server
