#include "indexing/face_pass.h"

#include <utility>

#include "base/disk.h"
#include "indexing/settle.h"
#include "life/people/grouping.h"

namespace shoebox {

FacePass::FacePass(Run& run, const FindFaceModel& find_model, PathFilter is_wanted)
    : run_(run), is_wanted_(std::move(is_wanted)) {
  FaceStore& store = run.library.faces();
  if (!find_model || store.is_turned_off()) {
    return;
  }
  const auto on_missing = [&](const std::string& message) {
    if (!run.library.pictures().pending(is_wanted_).empty() || !store.owed(is_wanted_).empty()) {
      run.reporter.warn({}, message);
    }
  };
  try {
    model_ = find_model(run.reporter.model_settings(), on_missing);
  } catch (const Stopped&) {
    return;
  }
  if (model_) {
    store.use_model(model_->facts);
    is_searching_ = true;
  }
}

FaceResult FacePass::search(ItemId item, const std::filesystem::path& file, DecodeRequest request,
                            const Decoded& decoded, Workbench& bench) {
  if (!is_searching_ || decoded.picture.bytes.empty()) {
    return {.item = item};
  }
  request.wants_hash = false;
  request.wants_only_picture = true;
  request.picture_side = closer_picture_side;
  const LookCloser look_closer = [&] {
    try {
      return decoded.has_more_detail ? bench.decoder.decode(file, request).picture : Picture();
    } catch (const FileError& error) {
      if (bench.is_cancelled() || !is_lasting(error.failure())) {
        throw;
      }
      return Picture();
    }
  };
  try {
    return {.item = item, .faces = model_->find(decoded.picture, look_closer)};
  } catch (const FileError&) {
    return {.item = item};
  } catch (const Error& error) {
    if (is_searching_.exchange(false)) {
      run_.reporter.warn({}, std::string("Faces were not looked for. ") + error.what());
    }
    return {.item = item};
  }
}

void FacePass::store(std::span<const FaceResult> results) {
  FaceStore& store = run_.library.faces();
  store.store(results);
  if (store.is_turned_off()) {
    is_searching_ = false;
  }
  for (const FaceResult& result : results) {
    faces_stored_ += result.faces ? result.faces->size() : 0;
  }
  if (faces_stored_ >= next_grouping_ && !run_.is_stopped()) {
    next_grouping_ = faces_stored_ * 3 / 2;
    regroup_faces(store);
  }
}

void FacePass::finish() {
  FaceStore& store = run_.library.faces();
  if (is_searching_ && !run_.is_stopped()) {
    search_owed(store.owed(is_wanted_));
  }
  if (store.is_turned_off()) {
    // The note may have been imported, or brought back by undoing.
    store.erase();
  } else if (!run_.is_stopped()) {
    regroup_faces(store);
  }
}

void FacePass::search_owed(std::span<const ItemId> items) {
  if (items.empty()) {
    return;
  }
  std::vector<FaceResult> results;
  const auto make_task = [&](std::size_t index) -> Crew::Task {
    return [&, job = run_.library.pictures().job_for(items[index])](Workbench& bench) {
      auto result = decode_and_search(job, bench);
      return result ? [&results, found = std::move(*result)] { results.push_back(found); }
                    : Crew::Completion();
    };
  };
  Pacer pacer;
  const auto advance = [&](std::size_t done) {
    run_.reporter.progress(IndexPhase::finding_faces, static_cast<std::int64_t>(done),
                           static_cast<std::int64_t>(items.size()));
    pacer.run_if_due([&] {
      store(std::exchange(results, {}));
      settle_new_corrections(run_);
    });
  };
  advance(0);
  constexpr std::size_t backlog = 64;
  run_.crew.run(
      {.count = items.size(), .make_task = make_task, .backlog = backlog, .on_advance = advance});
  store(results);
}

/// Empty when no copy can be read just now.
std::optional<FaceResult> FacePass::decode_and_search(const PictureJob& job, Workbench& bench) {
  const DecodeRequest request{.orientation = job.orientation,
                              .wants_hash = false,
                              .picture_side = face_picture_side,
                              .wants_only_picture = true};
  for (const StoredFile& copy : job.copies) {
    if (!is_searching_ || !can_be_reached(copy.path, bench.is_cancelled)) {
      continue;
    }
    try {
      return search(job.item, copy.path, request, bench.decoder.decode(copy.path, request), bench);
    } catch (const FileError& error) {
      if (bench.is_cancelled() || error.failure() == FileFailure::vanished) {
        continue;
      }
      run_.reporter.unreadable(copy.path, error.what());
      if (is_lasting(error.failure())) {
        return FaceResult{.item = job.item, .faces = std::vector<FoundFace>()};
      }
    }
  }
  return std::nullopt;
}

}  // namespace shoebox
