#include "indexing/index.h"

#include <algorithm>

#include "base/disk.h"
#include "catalog/paths.h"
#include "indexing/contents.h"
#include "indexing/copy_pass.h"
#include "indexing/face_pass.h"
#include "indexing/frame_pass.h"
#include "indexing/head_start.h"
#include "indexing/header_pass.h"
#include "indexing/picture_model.h"
#include "indexing/picture_pass.h"
#include "indexing/roots.h"
#include "indexing/settle.h"
#include "indexing/stack_pass.h"
#include "indexing/survey.h"
#include "indexing/text_pass.h"

namespace shoebox {
namespace {

namespace fs = std::filesystem;

/// A second round looks at files that only seemed to be copies. More are needed only by files that
/// keep changing, and those can wait for the next run.
constexpr int most_rounds = 3;

std::optional<PictureModel> find_unless_stopped(const FindPictureModel& find_model, Run& run) {
  try {
    return find_model(run.reporter.model_settings());
  } catch (const Stopped&) {
    return std::nullopt;
  } catch (const Error& error) {
    throw Error(error.kind(), std::string(error.what()) +
                                  "\nDates and places can be searched already. To search by what "
                                  "photos show, index again with the model.");
  }
}

/// No library is started there, but one may have been moved there.
void warn_if_on_network(Run& run) {
  if (const auto share = Disk(run.library.folder()).share(); share && share->is_network()) {
    run.reporter.remark_on(run.library.folder(),
                           "The library is on a network share, where it can be corrupted. Move its "
                           "folder to this computer.");
  }
}

/// True when every picture has become pending since the last call.
bool report_lost_thumbnails(Run& run) {
  const bool were_lost = run.library.pictures().take_news_of_damage();
  if (were_lost) {
    run.reporter.remark_on(run.library.folder(),
                           "Its thumbnails were damaged, so every picture is looked at again.");
  }
  return were_lost;
}

void tell_of_device(Run& run, const PictureModel& model) {
  if (const std::string note = model.device_note ? model.device_note() : ""; !note.empty()) {
    run.reporter.warn({}, note);
  }
}

/// Returns how many pictures it embedded.
std::int64_t read_whole_files(Run& run, const PictureModel& model, const FindFaceModel& find_faces,
                              const std::vector<fs::path>& roots, const IndexOptions& options) {
  PictureStore& pictures = run.library.pictures();
  // Vectors of the old model are of no use to a search, whichever root they are under.
  const bool is_new_model = pictures.use_model(model.name, model.dimensions);
  if (is_new_model && model.on_change) {
    model.on_change();
  }
  const PathFilter is_wanted = [&](std::string_view path) {
    return is_new_model || is_within_any(path, roots);
  };
  FacePass faces(run, find_faces, is_wanted);
  std::int64_t embedded = 0;
  if (options.head_start != nullptr) {
    embedded = options.head_start->store_contents(
        run, {model, is_wanted, faces.picture_side() > 0, !options.skips_ocr});
  }
  for (int round = 0; round < most_rounds && !run.is_stopped(); ++round) {
    const std::vector<ItemId> pending = pictures.pending(is_wanted);
    if (round == 0 && !pending.empty()) {
      tell_of_device(run, model);
    }
    embedded += read_pictures(run, model, faces, pending);
    if (!run.is_stopped()) {
      compare_copies(run, pictures.unverified(is_wanted));
    }
    const bool has_assembled = settle(run, true);
    if (!report_lost_thumbnails(run) && !has_assembled) {
      break;
    }
  }
  faces.finish();
  read_frames(run, model, is_wanted);
  find_stacks(run);
  return embedded;
}

IndexSummary summarise(Run& run, std::int64_t embedded) {
  const ItemChanges changes = run.library.items().changes();
  return {.added = changes.added,
          .changed = changes.changed,
          .moved = changes.moved,
          .removed = changes.removed,
          .unchanged = changes.total - changes.added - changes.changed - changes.moved,
          .duplicates = changes.duplicates,
          .unreadable = run.reporter.unreadable_count(),
          .embedded = embedded,
          .total = changes.total,
          .was_stopped = run.is_stopped()};
}

}  // namespace

std::int64_t read_contents(Run& run, const PictureModel& model, const FindFaceModel& find_faces,
                           const std::vector<fs::path>& roots, const IndexOptions& options) {
  const std::int64_t embedded =
      read_whole_files(run, model, options.skips_faces ? nullptr : find_faces, roots, options);
  if (!options.skips_ocr) {
    read_texts(run, model, [&](std::string_view path) { return is_within_any(path, roots); });
  }
  return embedded;
}

IndexSummary index_with(const FindPictureModel& find_model, const fs::path& library,
                        const std::vector<fs::path>& roots, const IndexOptions& options,
                        const FindFaceModel& find_faces) {
  const std::vector<fs::path> named = named_roots(library, roots);
  Run run(library, options);
  warn_if_on_network(run);
  const std::vector<fs::path> wanted = choose_roots(named, run.library.files().roots());

  Survey survey = survey_roots(run, wanted, options);
  if (options.head_start != nullptr) {
    options.head_start->store_headers(run, survey);
  }
  read_headers(run, survey);
  report_lost_thumbnails(run);

  std::int64_t embedded = 0;
  if (!run.is_stopped() && !run.library.items().is_empty()) {
    if (const auto model = find_unless_stopped(find_model, run)) {
      embedded = read_contents(run, *model, find_faces, wanted, options);
    }
  }
  note_silent_roots(run);
  const IndexSummary summary = summarise(run, embedded);
  run.library.tidy();
  return summary;
}

}  // namespace shoebox
