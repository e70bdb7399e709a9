#include "indexing/shards/planning.h"

#include <algorithm>

#include <fmt/format.h>
#include <roaring/roaring.hh>

#include "catalog/catalog.h"
#include "catalog/paths.h"
#include "catalog/read/faces.h"
#include "indexing/roots.h"
#include "indexing/shards/shelf.h"
#include "indexing/survey.h"
#include "indexing/text_pass.h"
#include "ingest/common/ascii.h"
#include "models/hub/optional_models.h"

namespace shoebox {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_files_per_shard = 4096;

ShardRecipe choose_recipe(Run& run, const PictureModel& model, const FindFaceModel& find_faces,
                          const IndexOptions& options) {
  const auto warn = [&](const std::string& message) { run.reporter.warn({}, message); };
  ShardRecipe recipe{.picture_model = model.name};
  if (find_faces && !options.skips_faces && !run.library.faces().is_turned_off()) {
    const auto faces = find_faces(run.reporter.model_settings(), warn);
    recipe.face_model = faces ? faces->facts.name : "";
  }
  if (model.embed_phrases && !options.skips_ocr) {
    const auto text = find_optional_model(ocr_role(), run.reporter.model_settings(), warn);
    recipe.text_model = text ? text->name : "";
  }
  return recipe;
}

/// True when a shard that was made by one recipe holds all that the other asks for.
bool serves(const ShardRecipe& made, const ShardRecipe& wanted) {
  return made.picture_model == wanted.picture_model &&
         (wanted.face_model.empty() || made.face_model == wanted.face_model) &&
         (wanted.text_model.empty() || made.text_model == wanted.text_model);
}

bool replaces(const std::string& model, const std::string& in_library) {
  return !model.empty() && !in_library.empty() && model != in_library;
}

/// The best copy of each item that one of the recipe's passes has yet to read.
roaring::Roaring files_owed_a_pass(Run& run, const PictureModel& model, const ShardRecipe& recipe) {
  LibraryWriter& library = run.library;
  const PathFilter any = [](std::string_view) { return true; };
  roaring::Roaring files;
  const auto owe = [&](ItemId item) {
    if (const PictureJob job = library.pictures().job_for(item); !job.copies.empty()) {
      files.add(static_cast<std::uint32_t>(job.copies.front().id));
    }
  };
  std::ranges::for_each(library.pictures().pending(any), owe);
  std::ranges::for_each(library.frames().unsampled(any), owe);
  if (!recipe.face_model.empty()) {
    std::ranges::for_each(library.faces().owed(any), owe);
  }
  if (!recipe.text_model.empty()) {
    judge_new_pictures(run, model);
    std::ranges::for_each(library.writing().unread(recipe.text_model, any), owe, &TextJob::item);
  }
  return files;
}

/// Equal for the two files of a Live Photo, and for a RAW and its JPEG.
std::string pairing_key(std::string_view path) {
  return ascii_lower(path.substr(0, path.find('.', path.rfind('/'))));
}

/// Cuts the survey's files, in the order of the scan, into batches.
class Batcher {
 public:
  Batcher(const ShardOptions& options, const ShardRecipe& recipe, ShardPlan& plan)
      : options_(options), batch_{.recipe = recipe}, plan_(plan) {}

  void add(MediaFile file, std::size_t remaining) {
    const std::size_t count = batch_.files.size();
    // Parting a pair only wastes work, so names that all start alike cannot make a batch endless.
    if (count >= size_ && (count > 2 * size_ || !is_partner_of_last(file))) {
      finish();
    }
    if (batch_.files.empty()) {
      size_ = size_with(remaining);
    }
    batch_.files.push_back(std::move(file));
  }

  void finish() {
    if (!batch_.files.empty()) {
      plan_.batches.push_back(write_batch(stored_form(options_.folder), batch_));
      plan_.files += std::ssize(batch_.files);
      batch_.files.clear();
    }
  }

 private:
  /// Batches shrink towards the end, so that the workers finish together.
  [[nodiscard]] std::size_t size_with(std::size_t remaining) const {
    constexpr std::size_t smallest = 32;
    constexpr std::size_t batches_ahead = 6;
    return std::min(options_.files_per_shard, std::max(smallest, remaining / batches_ahead));
  }

  [[nodiscard]] bool is_partner_of_last(const MediaFile& file) const {
    return pairing_key(file.path) == pairing_key(batch_.files.back().path);
  }

  const ShardOptions& options_;
  ShardBatch batch_;
  ShardPlan& plan_;
  std::size_t size_ = 1;
};

Survey survey_owed_files(Run& run, const PictureModel& model, const ShardRecipe& recipe,
                         std::vector<fs::path> roots, const IndexOptions& options) {
  // The library keeps its models, and can be searched, until the merge.
  const Catalog catalog(run.library.folder());
  const bool has_new_vectors = replaces(model.name, catalog.snapshot()->embedding_model());
  if (has_new_vectors) {
    std::ranges::copy(run.library.files().roots(), std::back_inserter(roots));
  }
  if (has_new_vectors ||
      replaces(recipe.face_model, read_face_model(catalog).value_or(FaceModelFacts{}).name)) {
    return survey_roots(run, roots, options, [](FileId) { return true; });
  }
  const roaring::Roaring owed = files_owed_a_pass(run, model, recipe);
  return survey_roots(run, roots, options,
                      [&](FileId file) { return owed.contains(static_cast<std::uint32_t>(file)); });
}

ShardPlan make_batches(Run& run, const Survey& survey, const ShardRecipe& recipe,
                       const ShardOptions& options) {
  const Shelf shelf(options.folder, run);
  ShardPlan plan;
  Batcher batcher(options, recipe, plan);
  for (std::size_t remaining = survey.unread; remaining > 0 && !run.is_stopped(); --remaining) {
    MediaFile file = *run.library.files().next_unread();
    const auto has_it = [&](const Shelf::Place& place) {
      return place.signature == file.signature &&
             serves(shelf.volumes()[place.volume].recipe, recipe);
    };
    if (std::ranges::any_of(shelf.places_of(file.path), has_it)) {
      ++plan.files_in_shards;
    } else {
      batcher.add(std::move(file), remaining);
    }
  }
  batcher.finish();
  plan.was_stopped = run.is_stopped();
  return plan;
}

}  // namespace

ShardPlan plan_shards_with(const FindPictureModel& find_model, const FindFaceModel& find_faces,
                           const fs::path& library, const std::vector<fs::path>& roots,
                           const IndexOptions& options, const ShardOptions& shards) {
  if (shards.files_per_shard < 1 || shards.files_per_shard > most_files_per_shard) {
    throw Error(ErrorKind::bad_input,
                fmt::format("A shard cannot hold {} files. Choose a number from 1 to {}.",
                            shards.files_per_shard, most_files_per_shard));
  }
  const std::vector<fs::path> named = named_roots(library, roots);
  Run run(library, options);
  const std::vector<fs::path> wanted = choose_roots(named, run.library.files().roots());
  if (std::error_code failure; !fs::create_directories(shards.folder, failure) && failure) {
    throw file_error("create", shards.folder, failure.value());
  }
  try {
    const PictureModel model = find_model(run.reporter.model_settings());
    const ShardRecipe recipe = choose_recipe(run, model, find_faces, options);
    return make_batches(run, survey_owed_files(run, model, recipe, wanted, options), recipe,
                        shards);
  } catch (const Stopped&) {
    return {.was_stopped = true};
  }
}

}  // namespace shoebox
