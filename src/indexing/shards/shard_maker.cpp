#include "indexing/shards/shard_maker.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <map>

#include <fmt/format.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/folders.h"
#include "base/utf8.h"
#include "catalog/shards/exporting.h"
#include "indexing/contents.h"
#include "indexing/header_pass.h"
#include "models/hub/optional_models.h"

namespace shoebox {
namespace {

namespace fs = std::filesystem;

/// Only its owner can enter it.
class ScratchLibrary {
 public:
  ScratchLibrary() {
    const fs::path temporary = environment_variable("TMPDIR").value_or("/tmp");
    std::string name = temporary / "shoebox-shard-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) {
      throw file_error("create a scratch folder in", temporary, errno);
    }
    path_ = name;
  }
  ScratchLibrary(const ScratchLibrary&) = delete;
  ScratchLibrary& operator=(const ScratchLibrary&) = delete;
  ~ScratchLibrary() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

/// Empty unless it is there and whole.
std::optional<std::int64_t> files_in_finished(const fs::path& shard) {
  try {
    return std::ssize(read_shard(shard, true).listing.files);
  } catch (const Error&) {
    return std::nullopt;
  }
}

void require_same_model(const std::string& planned, const std::string& here) {
  if (!planned.empty() && planned != here) {
    throw Error(ErrorKind::unsupported,
                fmt::format("The work was planned with the model {}, but this computer has {}. "
                            "Give every computer the same models, as with --models on a share.",
                            planned, here.empty() ? "none for that job" : here));
  }
}

/// Or else a computer without the share would race through the batches, and leave them undone.
void require_photos(const ShardBatch& batch) {
  if (!batch.files.empty() && std::ranges::all_of(batch.files, is_missing, &MediaFile::path)) {
    throw Error(ErrorKind::not_found,
                fmt::format("This computer finds neither {} nor any other file of its batch. Mount "
                            "the photos at the same path on every computer, and start again.",
                            escape_invalid_utf8(batch.files.front().path)));
  }
}

using WarningsByFile = std::map<std::string, std::vector<std::string>>;

/// Leaves the warnings about files that the shard lacks.
void attach_warnings(Shard& shard, WarningsByFile& warnings) {
  for (ShardFile& file : shard.listing.files) {
    file.warnings = std::exchange(warnings[file.path], {});
    std::erase(file.warnings, file.look ? shard.looks[*file.look].problem : file.problem);
  }
}

}  // namespace

ShardMaker::ShardMaker(FindPictureModel find_model, FindFaceModel find_faces, IndexOptions options)
    : find_model_(std::move(find_model)),
      find_faces_(std::move(find_faces)),
      options_(std::move(options)) {}

std::int64_t ShardMaker::write(const fs::path& batch_path, const std::stop_token& stop) {
  const fs::path shard_path = fs::path(batch_path).replace_extension(shard_extension);
  ShardBatch batch;
  try {
    batch = read_batch(batch_path);
  } catch (const Error&) {
    // An earlier try got as far as removing the batch.
    if (const auto files = files_in_finished(shard_path)) {
      return *files;
    }
    throw;
  }
  require_photos(batch);
  require_models(batch.recipe);
  const Shard shard = make(batch, stop);
  if (stop.stop_requested()) {
    return 0;
  }
  write_shard(shard_path, shard);
  std::error_code ignored;
  fs::remove(batch_path, ignored);
  return std::ssize(shard.listing.files);
}

void ShardMaker::warn(const fs::path& path, const std::string& message) const {
  if (options_.on_warning) {
    options_.on_warning(path, message);
  }
}

void ShardMaker::require_models(const ShardRecipe& recipe) {
  const auto on_missing = [this](const std::string& message) { warn({}, message); };
  if (!model_) {
    model_ = find_model_(options_.models);
  }
  if (!face_model_ && find_faces_ && !recipe.face_model.empty()) {
    face_model_ = find_faces_(options_.models, on_missing);
  }
  if (text_model_.empty() && !recipe.text_model.empty()) {
    const auto text = find_optional_model(ocr_role(), options_.models, on_missing);
    text_model_ = text ? text->name : "";
  }
  require_same_model(recipe.picture_model, model_->name);
  require_same_model(recipe.face_model, face_model_ ? face_model_->facts.name : "");
  require_same_model(recipe.text_model, text_model_);
}

Shard ShardMaker::make(const ShardBatch& batch, const std::stop_token& stop) {
  const ScratchLibrary scratch;
  WarningsByFile warnings;
  IndexOptions options = options_;
  options.stop = stop;
  options.skips_faces = batch.recipe.face_model.empty();
  options.skips_ocr = batch.recipe.text_model.empty();
  options.on_warning = [&](const fs::path& path, const std::string& message) {
    warnings[path].push_back(message);
  };

  Run run(scratch.path(), options);
  run.text_reader = text_reader_;
  for (const MediaFile& file : batch.files) {
    run.library.files().queue_unread(file);
  }
  read_headers(run, {.unread = batch.files.size()});
  read_contents(run, *model_, [this](auto&&...) { return face_model_; }, {"/"}, options);
  text_reader_ = run.text_reader;

  Shard shard = export_shard(scratch.path());
  shard.listing.recipe = batch.recipe;
  attach_warnings(shard, warnings);
  for (const auto& [path, messages] : warnings) {
    for (const std::string& message : messages) {
      warn(path, message);
    }
  }
  return shard;
}

}  // namespace shoebox
