#include "models/hub/download.h"

#include <cerrno>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "base/files.h"
#include "base/folders.h"
#include "models/cache_folder.h"
#include "models/hub/checksum.h"
#include "models/plugins/curl_plugin.h"
#include "models/plugins/plugin.h"

namespace shoebox {
namespace {

namespace fs = std::filesystem;

/// A connection that breaks is opened again, so long as it brought something.
constexpr int max_connections = 20;

std::string address_of(const HubFile& file) {
  std::string endpoint = environment_variable("HF_ENDPOINT").value_or("https://huggingface.co");
  while (endpoint.ends_with('/')) {
    endpoint.pop_back();
  }
  return fmt::format("{}/{}/resolve/{}/{}", endpoint, file.repository, file.revision, file.name);
}

Error download_error(const HubFile& file, std::string_view cause) {
  return {
      ErrorKind::network,
      fmt::format("Cannot download {} from {}: {}. Check the network, any proxy and "
                  "HF_ENDPOINT, then run this again. Or pass --models with a copy of the model.",
                  file.name, file.repository, cause)};
}

class PartialFile {
 public:
  PartialFile(const HubFile& file, const fs::path& path, const ModelSettings& settings)
      : file_(file),
        path_(path),
        settings_(settings),
        descriptor_(open_file(path, O_WRONLY | O_CREAT | O_APPEND)),
        progress_{"Downloading " + file.name, fs::file_size(path), file.bytes, true} {}

  [[nodiscard]] std::uint64_t size() const { return progress_.done; }

  void clear() {
    if (::ftruncate(descriptor_.get(), 0) != 0) {
      throw file_error("write", path_, errno);
    }
    progress_.done = 0;
  }

  /// Fetches what is missing. Returns whether the file is then right, and empties it if not.
  bool complete() {
    for (int connection = 1; size() < file_.bytes; ++connection) {
      const std::uint64_t before = size();
      const HttpOutcome outcome = fetch_rest();
      if (outcome.kind == HttpOutcome::Kind::complete) {
        break;
      }
      if (size() == before && outcome.kind == HttpOutcome::Kind::range_refused && before > 0 &&
          connection < max_connections) {
        clear();
      } else if (size() == before || connection == max_connections) {
        throw download_error(file_, outcome.cause);
      }
    }
    if (::fsync(descriptor_.get()) != 0) {
      throw file_error("write", path_, errno);
    }
    if (is_intact(path_, file_, settings_)) {
      return true;
    }
    clear();
    return false;
  }

 private:
  HttpOutcome fetch_rest() {
    return plugin<CurlPlugin>().get({
        .url = address_of(file_),
        .first_byte = size(),
        .certificates = environment_variable("SSL_CERT_FILE").value_or(""),
        .on_bytes = [this](std::string_view bytes) { append(bytes); },
        .on_tick = [this] { report_progress(settings_, progress_); },
    });
  }

  void append(std::string_view bytes) {
    if (size() + bytes.size() > file_.bytes) {
      clear();
      throw download_error(file_, "the server sent more than the file holds");
    }
    write_all(descriptor_, bytes, path_);
    progress_.done += bytes.size();
  }

  const HubFile& file_;
  const fs::path& path_;
  const ModelSettings& settings_;
  Descriptor descriptor_;
  PreparationProgress progress_;
};

}  // namespace

void download(const HubFile& file, const fs::path& destination, const ModelSettings& settings) {
  make_room_for(destination);
  const fs::path path = destination.native() + ".incomplete";
  PartialFile partial(file, path, settings);
  const bool resumes = partial.size() > 0;
  bool is_right = partial.complete();
  if (!is_right && resumes) {
    // The fault may have been in the part that was already here.
    is_right = partial.complete();
  }
  if (!is_right) {
    throw download_error(file, "what arrived has the wrong checksum");
  }
  if (::rename(path.c_str(), destination.c_str()) != 0) {
    throw file_error("write", destination, errno);
  }
}

}  // namespace shoebox
