#include "shoebox/shards.h"

#include "indexing/default_model.h"
#include "indexing/shards/merging.h"
#include "indexing/shards/planning.h"
#include "indexing/shards/shard_maker.h"
#include "operations/updating.h"

namespace shoebox {

ShardPlan plan_shards(Library& library, const std::vector<std::filesystem::path>& folders,
                      const ShardOptions& options, std::stop_token stop) {
  const IndexOptions indexing =
      index_options(Workspace::of(library), std::move(stop), options.skipped);
  return plan_shards_with(model_finder_for(library.folder(), indexing), find_face_model,
                          library.folder(), folders, indexing, options);
}

struct ShardWriter::State {
  State(LibraryOptions options, std::size_t threads)
      : workspace(std::move(options)),
        maker(find_embedding_model, find_face_model, options_with(threads)) {}

  [[nodiscard]] IndexOptions options_with(std::size_t threads) const {
    IndexOptions options = index_options(workspace, {}, {});
    options.workers = threads;
    return options;
  }

  /// For its settings. Its library is never opened.
  Workspace workspace;
  ShardMaker maker;
};

ShardWriter::ShardWriter(LibraryOptions options, std::size_t threads)
    : state_(std::make_unique<State>(std::move(options), threads)) {}
ShardWriter::ShardWriter(ShardWriter&& other) noexcept = default;
ShardWriter& ShardWriter::operator=(ShardWriter&& other) noexcept = default;
ShardWriter::~ShardWriter() = default;

std::int64_t ShardWriter::write(const std::filesystem::path& batch, const std::stop_token& stop) {
  return state_->maker.write(batch, stop);
}

MergeSummary merge_shards(Library& library, const std::vector<std::filesystem::path>& folders,
                          const ShardOptions& options, std::stop_token stop) {
  ShardMerger merger(options.folder);
  IndexOptions indexing = index_options(Workspace::of(library), std::move(stop), options.skipped);
  indexing.head_start = &merger;
  const IndexSummary changes = update_library(library.folder(), folders, indexing);
  return {.changes = changes, .pictures_from_shards = merger.pictures_stored()};
}

}  // namespace shoebox
