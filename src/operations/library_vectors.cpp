#include <algorithm>

#include <fmt/format.h>

#include "catalog/row_sets.h"
#include "operations/searching.h"
#include "operations/workspace.h"
#include "shoebox/library.h"
#include "shoebox/vectors.h"

namespace shoebox {
namespace {

PhotoVectors stored_vectors(std::vector<std::int64_t> ids, const Snapshot& snapshot) {
  PhotoVectors vectors{.photos = std::move(ids), .model = snapshot.embedding_model()};
  if (!snapshot.embedded().isEmpty()) {
    vectors.dimensions = snapshot.embedding(snapshot.embedded().minimum()).size();
  }
  vectors.values.reserve(vectors.photos.size() * vectors.dimensions);
  for (const std::int64_t id : vectors.photos) {
    const std::optional<Row> row = snapshot.row_of(ItemId{id});
    if (!row || !snapshot.embedded().contains(*row)) {
      throw Error(ErrorKind::not_found,
                  fmt::format("The photo {} has no vector: it is not in the library, is hidden, or "
                              "has not been looked at. See: shoebox status",
                              id));
    }
    const std::vector<float> values = snapshot.embedding(*row);
    vectors.values.insert(vectors.values.end(), values.begin(), values.end());
  }
  return vectors;
}

Searcher& searcher_with_vectors(Workspace& workspace) {
  if (workspace.life().snapshot().embedding_model().empty()) {
    throw Error(ErrorKind::not_found,
                "No picture has been looked at yet, so the library has no model to compare by. "
                "Index a folder first.");
  }
  return workspace.searcher();
}

}  // namespace

PhotoVectors Library::vectors() {
  const Snapshot& snapshot = workspace_->life().snapshot();
  std::vector<std::int64_t> ids = ids_of(snapshot, snapshot.embedded());
  std::ranges::sort(ids);
  return stored_vectors(std::move(ids), snapshot);
}

PhotoVectors Library::vectors(const std::vector<std::int64_t>& photo_ids) {
  return stored_vectors(photo_ids, workspace_->life().snapshot());
}

std::vector<float> Library::embed_phrase(const std::string& phrase) {
  return searcher_with_vectors(*workspace_).embed(phrase);
}

std::vector<float> Library::embed_picture(const std::filesystem::path& file) {
  return searcher_with_vectors(*workspace_).embed_file(std::filesystem::absolute(file));
}

}  // namespace shoebox
