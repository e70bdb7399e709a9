#include "models/hub/hub.h"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <chrono>
#include <thread>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include "base/files.h"
#include "base/folders.h"
#include "base/utf8.h"
#include "models/cache_folder.h"
#include "models/hub/checksum.h"
#include "models/hub/download.h"

namespace shoebox {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds lock_retry_interval{100};

fs::path expand_home(const std::string& path) {
  const auto home = environment_variable("HOME");
  return home && path.starts_with("~/") ? *home + path.substr(1) : path;
}

fs::path hub_cache_folder() {
  if (const auto cache = environment_variable("HF_HUB_CACHE")) {
    return fs::absolute(expand_home(*cache));
  }
  if (const auto home = environment_variable("HF_HOME")) {
    return fs::absolute(expand_home(*home)) / "hub";
  }
  return fs::absolute(user_cache_folder()) / "huggingface" / "hub";
}

bool is_offline() {
  std::string value = environment_variable("HF_HUB_OFFLINE").value_or("");
  std::ranges::transform(value, value.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
  return value == "1" || value == "true" || value == "yes" || value == "on";
}

/// Where huggingface_hub keeps a file, so that each program finds the other's downloads.
struct CachePaths {
  fs::path snapshot;
  fs::path blob;
  fs::path lock;
};

CachePaths cache_paths(const HubFile& file) {
  std::string folder = "models--";
  for (const char letter : file.repository) {
    folder += letter == '/' ? "--" : std::string(1, letter);
  }
  const std::string& blob = file.git_hash.empty() ? file.sha256 : file.git_hash;
  const fs::path cache = hub_cache_folder();
  return {.snapshot = cache / folder / "snapshots" / file.revision / file.name,
          .blob = cache / folder / "blobs" / blob,
          .lock = cache / ".locks" / folder / (blob + ".lock")};
}

Descriptor wait_for_lock(const fs::path& path, const HubFile& file, const ModelSettings& settings) {
  make_room_for(path);
  Descriptor lock = open_file(path, O_RDWR | O_CREAT);
  while (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK && errno != EINTR) {
      throw file_error("lock", path, errno);
    }
    report_progress(settings, {fmt::format("Waiting for another download of {}", file.name), 0, 1});
    std::this_thread::sleep_for(lock_retry_interval);
  }
  return lock;
}

void link_snapshot(const CachePaths& paths) {
  const fs::path target = paths.blob.lexically_relative(paths.snapshot.parent_path());
  std::error_code failure;
  if (fs::read_symlink(paths.snapshot, failure) == target) {
    return;
  }
  make_room_for(paths.snapshot);
  fs::remove(paths.snapshot, failure);
  fs::create_symlink(target, paths.snapshot, failure);
  if (failure) {
    // Some disks have no links.
    fs::rename(paths.blob, paths.snapshot, failure);
  }
  if (failure) {
    throw file_error("write", paths.snapshot, failure.value());
  }
}

fs::path from_hub(const ModelRole& role, const HubFile& file, const ModelSettings& settings) {
  const CachePaths paths = cache_paths(file);
  if (is_intact(paths.snapshot, file, settings)) {
    return paths.snapshot;
  }
  if (is_offline()) {
    throw Error(ErrorKind::not_found,
                fmt::format("{} is missing or damaged, and HF_HUB_OFFLINE forbids downloading it. "
                            "Unset that, or put the model in DIR/{} and pass --models DIR.",
                            escape_invalid_utf8(paths.snapshot.native()), role.name));
  }
  const Descriptor lock = wait_for_lock(paths.lock, file, settings);
  if (!is_intact(paths.blob, file, settings)) {
    download(file, paths.blob, settings);
  }
  link_snapshot(paths);
  return paths.snapshot;
}

}  // namespace

std::vector<fs::path> files_in(const fs::path& folder, const std::vector<std::string>& names) {
  std::vector<fs::path> found;
  std::string missing;
  for (const std::string& name : names) {
    std::error_code ignored;
    if (fs::is_regular_file(folder / name, ignored)) {
      found.push_back(folder / name);
    } else {
      missing = name;
    }
  }
  if (!found.empty() && !missing.empty()) {
    throw Error(ErrorKind::not_found,
                fmt::format("The model in {} lacks {}. Add it, or remove the folder to use the "
                            "default model.",
                            escape_invalid_utf8(folder.native()), missing));
  }
  return found;
}

bool is_in_hub_cache(const ModelRole& role, const ModelSettings& settings) {
  return std::ranges::all_of(role.files, [&](const HubFile& file) {
    return is_intact(cache_paths(file).snapshot, file, settings);
  });
}

std::vector<fs::path> find_model(const ModelRole& role, const ModelSettings& settings) {
  std::vector<fs::path> paths;
  paths.reserve(role.files.size());
  for (const HubFile& file : role.files) {
    paths.push_back(from_hub(role, file, settings));
  }
  return paths;
}

}  // namespace shoebox
