#include "models/hub/model_folder.h"

#include "base/files.h"
#include "models/cache_folder.h"
#include "models/hub/checksum.h"

namespace shoebox {
namespace {

namespace fs = std::filesystem;

bool holds_defaults(const fs::path& folder, const ModelRole& role,
                    const std::vector<std::string>& names, const ModelSettings& settings) {
  for (std::size_t file = 0; file < role.files.size(); ++file) {
    if (!is_intact(folder / names.at(file), role.files[file], settings)) {
      return false;
    }
  }
  return true;
}

/// Models are no secret, and the folder is meant for another computer and user.
void copy_for_all(const fs::path& source, const fs::path& target) {
  make_room_for(target);
  std::error_code failure;
  fs::copy_file(source, target, fs::copy_options::overwrite_existing, failure);
  if (failure) {
    throw file_error("write", target, failure.value());
  }
  // Some disks have no permissions.
  fs::permissions(target, fs::perms::group_read | fs::perms::others_read, fs::perm_options::add,
                  failure);
}

}  // namespace

Fetching fetch_into(const fs::path& models, const ModelRole& role,
                    const std::vector<std::string>& names, const ModelSettings& settings) {
  const fs::path folder = models / role.name;
  std::error_code failure;
  if (fs::exists(folder, failure) && !fs::is_empty(folder, failure)) {
    return holds_defaults(folder, role, names, settings) ? Fetching::was_there
                                                         : Fetching::found_another;
  }
  make_room_for(folder);
  const fs::path unfinished = models / ("." + role.name + ".unfinished");
  const std::vector<fs::path> cached = find_model(role, settings);
  const std::string step = "Copying the model for " + role.name;
  try {
    for (std::size_t file = 0; file < cached.size(); ++file) {
      report_progress(settings, {step, file, cached.size()});
      copy_for_all(cached[file], unfinished / names.at(file));
    }
  } catch (...) {
    // Or else a disk that is too small would be left full, of files that are hidden.
    fs::remove_all(unfinished, failure);
    throw;
  }
  fs::rename(unfinished, folder, failure);
  if (failure) {
    throw file_error("create", folder, failure.value());
  }
  report_progress(settings, {step, cached.size(), cached.size()});
  return Fetching::copied;
}

}  // namespace shoebox
