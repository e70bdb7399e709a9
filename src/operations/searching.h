#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "catalog/catalog.h"
#include "life/stored_life.h"
#include "operations/file_access.h"
#include "operations/stacks.h"
#include "perceive/embedder.h"
#include "query/language/reader.h"
#include "query/run/findings.h"
#include "shoebox/search.h"

namespace shoebox {

/// Answers search requests. It loads the model only when a plan looks at pictures, and keeps what
/// it has loaded for the next request. One caller at a time.
class Searcher {
 public:
  /// The catalogue and `files` must outlive it. `viewer` names who "me" is, if not the owner.
  /// `models` is asked again whenever the library has moved on to another model.
  Searcher(const Catalog& catalog, const FileAccess& files, std::function<ModelSettings()> models,
           std::string viewer);

  SearchResult search(const SearchRequest& request, Day today);

  /// All the matches of the search that was last run, without the cost of making hits of them.
  RowSet rows_matched(const SearchResult& result);

  /// As the library is now. It does not move on, so a life that is in use stays whole.
  bool is_hidden(ItemId item);

  /// Moves on to the library as it is now. What the methods below give holds until the next call.
  Life& follow_catalog();

  Evaluator evaluator();
  [[nodiscard]] Context context(Day today);
  [[nodiscard]] const Stacks& stacks() const { return *stacks_; }
  [[nodiscard]] std::vector<Hit> hits_of(std::vector<Finding> findings);

  const EmbeddingModel& model();
  Sight& sight();
  Embedding embed(std::string_view phrase);
  /// `name` is as FileAccess::picture_named() takes it.
  Embedding embed_file(const std::string& name);

 private:
  struct Example {
    std::string file;
    Embedding embedding;
  };

  [[nodiscard]] const Snapshot& snapshot() const { return life_->snapshot(); }
  std::vector<Reading> readings_of(const SearchRequest& request, Day today);
  std::vector<SearchStep> steps_of(Evaluator& evaluator, const Plan& plan);
  [[nodiscard]] std::optional<std::string> note_on_coverage(const Plan& plan);

  const Catalog& catalog_;
  const FileAccess& files_;
  std::function<ModelSettings()> models_;
  std::string viewer_;
  Eyes eyes_;
  std::optional<StoredLife> life_;
  std::optional<LibraryPlaces> places_;
  std::optional<Stacks> stacks_;
  std::optional<std::int64_t> revision_of_hidden_;
  std::set<ItemId> hidden_;
  std::optional<EmbeddingModel> model_;
  std::unique_ptr<Sight> sight_;
  /// How many pictures had been looked at when `sight_` was made.
  std::uint64_t pictures_known_to_sight_ = 0;
  std::optional<PhraseEmbedder> phrase_embedder_;
  /// Kept for the length of one request, which asks for it several times.
  std::optional<Example> example_;
};

}  // namespace shoebox
