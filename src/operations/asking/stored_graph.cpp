#include "operations/asking/stored_graph.h"

#include <algorithm>
#include <map>

#include "answer/sets/things.h"
#include "catalog/notes/notebook.h"
#include "operations/searching.h"
#include "query/sight/scenery.h"

namespace shoebox {
namespace {

/// Of more photos than this, an even sample is enough to tell what is commonest.
constexpr std::uint64_t most_tagged = 400;

std::vector<std::string> guess_things(Sight& sight, const Snapshot& snapshot, const RowSet& rows,
                                      const std::vector<std::string>& phrases) {
  const sight::Scenery* scenery = sight.scenery();
  if (scenery == nullptr) {
    return {};
  }
  std::map<std::string, float> evidence;
  const std::uint64_t stride = rows.cardinality() / most_tagged + 1;
  std::uint64_t position = 0;
  for (const Row row : rows) {
    if (position++ % stride == 0) {
      for (const sight::Tag& tag : scenery->tags(snapshot.embedding(row))) {
        evidence[tag.phrase] += tag.evidence;
      }
    }
  }
  std::vector<std::string> guesses;
  std::ranges::copy_if(
      phrases, std::back_inserter(guesses),
      [&evidence](const std::string& phrase) { return evidence.contains(phrase); });
  std::ranges::stable_sort(guesses, std::greater(),
                           [&evidence](const std::string& phrase) { return evidence.at(phrase); });
  return guesses;
}

answer::Senses senses_of(Searcher& searcher, const Snapshot& snapshot) {
  return {
      .guess_things =
          [&](const RowSet& rows, const std::vector<std::string>& phrases) {
            return guess_things(searcher.sight(), snapshot, rows, phrases);
          },
      .embed_phrase = [&searcher](const std::string& phrase) { return searcher.embed(phrase); }};
}

graph::Sources sources_of(const Catalog& catalog, Evaluator& evaluator,
                          const answer::Senses& senses) {
  graph::Sources sources = answer::clue_sources(evaluator, senses);
  sources.facts = [&catalog] { return graph::facts_in(read_notes(catalog, graph::fact_topic)); };
  sources.words_of = [&](Row row) {
    const auto record = catalog.record(evaluator.snapshot().item(row));
    return record ? graph::PhotoWords{record->path.filename(),
                                      record->path.parent_path().filename(), record->caption}
                  : graph::PhotoWords{};
  };
  return sources;
}

}  // namespace

StoredGraph::StoredGraph(Workspace& workspace)
    : life_(workspace.life()),
      evaluator_(workspace.searcher().evaluator()),
      senses_(senses_of(workspace.searcher(), life_.snapshot())),
      graph_(life_, sources_of(workspace.catalog(), evaluator_, senses_)) {}

}  // namespace shoebox
