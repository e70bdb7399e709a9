#include "indexing/shards/content_merge.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/counting.h"
#include "catalog/catalog.h"
#include "catalog/read/faces.h"
#include "indexing/frame_pass.h"
#include "indexing/settle.h"
#include "indexing/shards/matching.h"
#include "indexing/text_pass.h"
#include "life/words/printed_text.h"
#include "models/hub/optional_models.h"

namespace shoebox {
namespace {

using Match = ShardMatcher::Match;

FaceResult faces_in(const Match& match) {
  FaceResult result{.item = match.item};
  if (match.look.faces) {
    result.faces.emplace();
    for (const auto& [box, quality, vector] : *match.look.faces) {
      result.faces->push_back({box, static_cast<float>(quality), vector.values()});
    }
  }
  return result;
}

class ContentMerge {
 public:
  ContentMerge(Run& run, Shelf& shelf, const HeadStart::Wanted& wanted)
      : run_(run), library_(run.library), shelf_(shelf), wanted_(wanted), matcher_(run, shelf) {
    if (wanted.faces) {
      face_model_ = read_face_model(Catalog(library_.folder())).value_or(FaceModelFacts{}).name;
    }
  }

  std::int64_t run() {
    warn_of_other_models(&ShardRecipe::picture_model, wanted_.model.name);
    warn_of_other_models(&ShardRecipe::face_model, face_model_);
    // The second round is for files that only seemed to be copies.
    for (int round = 0; round < 2 && !run_.is_stopped(); ++round) {
      merge_pictures();
      merge_hashes();
      if (!settle(run_, true)) {
        break;
      }
    }
    merge_owed_faces();
    merge_frames();
    merge_texts();
    library_.publish();
    return embedded_;
  }

 private:
  void warn_of_other_models(std::string ShardRecipe::* role, const std::string& in_use) {
    std::map<std::string, std::int64_t> others;
    for (const Shelf::Volume& volume : shelf_.volumes()) {
      const std::string& model = volume.recipe.*role;
      if (!in_use.empty() && !model.empty() && model != in_use) {
        ++others[model];
      }
    }
    for (const auto& [model, count] : others) {
      run_.reporter.warn({}, fmt::format("The model {} made {}, but {} is in use here. What it saw "
                                         "is left out. To use it, pass the same --models as then.",
                                         model, counted(count, "shard"), in_use));
    }
  }

  [[nodiscard]] auto has_same_vectors() const {
    return [this](const ShardRecipe& recipe) { return recipe.picture_model == wanted_.model.name; };
  }

  [[nodiscard]] bool has_same_faces(const ShardRecipe& recipe) const {
    return !face_model_.empty() && recipe.face_model == face_model_;
  }

  void merge_pictures() {
    const std::vector<ItemId> items = library_.pictures().pending(wanted_.files);
    std::int64_t done = 0;
    Pacer pacer;
    const auto take = [&](const ShardRecipe& recipe, std::span<const Match> matches) {
      store_pictures(matches, has_same_faces(recipe));
      done += std::ssize(matches);
      run_.reporter.progress(IndexPhase::reading_pictures, done, std::ssize(items));
      pacer.run_if_due([this] {
        library_.publish();
        settle_new_corrections(run_);
      });
    };
    matcher_.match(items, {.suits = has_same_vectors(), .wants_thumbnails = true}, take);
  }

  void store_pictures(std::span<const Match> matches, bool takes_faces) {
    std::vector<PictureResult> pictures;
    std::vector<FaceResult> faces;
    for (const Match& match : matches) {
      if (match.look.problem) {
        run_.reporter.unreadable(match.file.path, *match.look.problem);
      } else {
        ++embedded_;
      }
      pictures.push_back({.item = match.item,
                          .file = {.id = match.id, .hash = match.file.hash},
                          .thumbnail = std::string(match.thumbnail),
                          .embedding = match.look.vector.values(),
                          .problem = match.look.problem});
      faces.push_back(takes_faces ? faces_in(match) : FaceResult{.item = match.item});
    }
    library_.pictures().store(pictures);
    library_.faces().store(faces);
  }

  void merge_hashes() {
    const auto hashed = matcher_.hashes_of(library_.pictures().unverified(wanted_.files));
    library_.pictures().store(hashed);
  }

  void merge_owed_faces() {
    if (face_model_.empty()) {
      return;
    }
    const auto take = [this](const ShardRecipe&, std::span<const Match> matches) {
      std::vector<FaceResult> faces(matches.size());
      std::ranges::transform(matches, faces.begin(), faces_in);
      library_.faces().store(faces);
    };
    matcher_.match(library_.faces().owed(wanted_.files),
                   {.suits = [this](const ShardRecipe& recipe) { return has_same_faces(recipe); },
                    .is_in = [](const ShardLook& look) { return look.faces.has_value(); }},
                   take);
  }

  void merge_frames() {
    const auto take = [this](const ShardRecipe&, std::span<const Match> matches) {
      std::vector<SampledVideo> videos;
      for (const Match& match : matches) {
        const auto times = frame_times(library_.frames().duration_of(match.item));
        SampledVideo video{.item = match.item, .middle = times[times.size() / 2]};
        for (const auto& [time, vector] : match.look.frames) {
          if (time != video.middle) {
            video.frames.push_back({time, vector.values()});
          }
        }
        videos.push_back(std::move(video));
      }
      library_.frames().store(videos);
    };
    matcher_.match(library_.frames().unsampled(wanted_.files),
                   {.suits = has_same_vectors(),
                    .is_in = [](const ShardLook& look) { return !look.frames.empty(); }},
                   take);
  }

  void merge_texts() {
    if (!wanted_.text || !wanted_.model.embed_phrases || run_.is_stopped()) {
      return;
    }
    judge_new_pictures(run_, wanted_.model);
    if (!library_.writing().has_likely_pictures()) {
      return;
    }
    // The text pass tells of a missing model.
    const auto model =
        find_optional_model(ocr_role(), run_.reporter.model_settings(), [](const std::string&) {});
    if (model) {
      warn_of_other_models(&ShardRecipe::text_model, model->name);
      merge_texts_of(model->name);
    }
  }

  void merge_texts_of(const std::string& model) {
    const std::vector<TextJob> jobs = library_.writing().unread(model, wanted_.files);
    std::vector<ItemId> items(jobs.size());
    std::ranges::transform(jobs, items.begin(), &TextJob::item);
    const auto take = [&](const ShardRecipe&, std::span<const Match> matches) {
      std::vector<PictureText> texts;
      for (const Match& match : matches) {
        texts.push_back({match.item, *match.look.text, words::keys_of_print(*match.look.text)});
      }
      library_.writing().store(texts, model);
    };
    matcher_.match(items,
                   {.suits = [&](const ShardRecipe& recipe) { return recipe.text_model == model; },
                    .is_in = [](const ShardLook& look) { return look.text.has_value(); }},
                   take);
  }

  Run& run_;
  LibraryWriter& library_;
  const Shelf& shelf_;
  const HeadStart::Wanted& wanted_;
  ShardMatcher matcher_;
  /// Empty when faces are not wanted.
  std::string face_model_;
  std::int64_t embedded_ = 0;
};

}  // namespace

std::int64_t merge_contents(Run& run, Shelf& shelf, const HeadStart::Wanted& wanted) {
  ContentMerge merge(run, shelf, wanted);
  return merge.run();
}

}  // namespace shoebox
