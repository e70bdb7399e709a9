#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "catalog/catalog.h"
#include "perceive/embedder.h"
#include "query/language/reader.h"
#include "query/run/findings.h"
#include "shoebox/search.h"

namespace shoebox {

/// Answers search requests. It loads the model only when a plan looks at pictures, and keeps what
/// it has loaded for the next request. One caller at a time.
class Searcher {
 public:
  /// The catalogue must outlive it.
  Searcher(const Catalog& catalog, ModelSettings models);

  SearchResult search(const SearchRequest& request, Day today);

 private:
  struct Example {
    std::string file;
    Embedding embedding;
  };

  void follow_catalog();
  const EmbeddingModel& model();
  Sight& sight();
  Embedding embed_file(const std::string& file);

  std::vector<Reading> readings_of(const SearchRequest& request, Day today);
  [[nodiscard]] std::vector<Hit> hits_of(std::vector<Finding> findings) const;
  [[nodiscard]] std::optional<std::string> note_on_coverage(const Plan& plan) const;

  const Catalog& catalog_;
  ModelSettings models_;
  std::shared_ptr<const Snapshot> snapshot_;
  std::optional<LibraryPlaces> places_;
  std::optional<EmbeddingModel> model_;
  std::unique_ptr<Sight> sight_;
  /// Kept for the length of one request, which asks for it several times.
  std::optional<Example> example_;
};

}  // namespace shoebox
