#include "answer/open/retrieval.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "answer/open/bm25.h"
#include "answer/open/linking.h"
#include "answer/reading/words.h"
#include "catalog/row_sets.h"

namespace shoebox::answer {
namespace {

using graph::Edge;
using graph::NodeId;
using graph::NodeKind;

/// Only the events of so many of a node's photos are followed, however large the library.
constexpr std::size_t photos_in_reach = 40;
/// How much a picture's likeness to the question counts, beside BM25 and each entity's one.
constexpr float likeness_weight = 0.5F;
/// What the user typed is preferred to an event that fits as well.
constexpr float typed_bonus = 0.6F;
/// A guide chooses among this many of the best paths, or twice the width if that is more.
constexpr std::size_t paths_for_guide = 24;

struct Path {
  std::vector<Edge> edges;
  /// The words of all its edges.
  Terms terms;
  /// Where it may go on from.
  std::vector<NodeId> frontier;
  float score = 0;
};

std::string sentences_of(const Path& path) {
  std::string text;
  for (const Edge& edge : path.edges) {
    text += (text.empty() ? "" : " Then: ") + edge.sentence;
  }
  return text;
}

class BeamSearch {
 public:
  /// `guide` may be null.
  BeamSearch(Inquiry& inquiry, const std::string& question, Guide* guide)
      : inquiry_(inquiry),
        question_(question),
        guide_(guide),
        query_(stems_of(question)),
        entities_(link_entities(inquiry, question)) {
    if (entities_.empty() && guide != nullptr) {
      entities_.push_back({.photos = inquiry.snapshot().all()});
    }
    if (!entities_.empty()) {
      weigh_pictures(question);
      count_entities();
    }
  }

  std::vector<Edge> run() {
    std::vector<Path> beam{{.frontier = starts()}};
    std::vector<Edge> facts;
    for (int depth = 0; depth < inquiry_.beam.depth && !beam.empty() && !is_enough_; ++depth) {
      beam = pruned(ranked(expanded(beam, depth + 1 < inquiry_.beam.depth)));
      for (const Path& path : beam) {
        taken_.insert(path.edges.back().identity());
        facts.push_back(path.edges.back());
      }
    }
    return facts;
  }

  [[nodiscard]] std::vector<Row> sources_of(const std::vector<Edge>& facts) const {
    std::vector<Row> sources;
    for (const Edge& fact : facts) {
      const RowSet likeliest = likeliest_of(fact.support.photos, 1);
      if (!likeliest.isEmpty() && std::ranges::count(sources, likeliest.minimum()) == 0) {
        sources.push_back(likeliest.minimum());
      }
    }
    return sources;
  }

 private:
  /// From 0 to 1 over the library.
  void weigh_pictures(const std::string& question) {
    const Snapshot& snapshot = inquiry_.snapshot();
    likeness_.resize(snapshot.row_limit());
    if (!inquiry_.senses.embed_phrase || snapshot.embedded().isEmpty()) {
      return;
    }
    const std::vector<float> products =
        snapshot.similarities(inquiry_.senses.embed_phrase(question), snapshot.embedded());
    const auto [least, most] = std::ranges::minmax(products);
    auto product = products.begin();
    for_each_row(snapshot.embedded(), [&](Row row) {
      likeness_[row] = most > least ? (*product++ - least) / (most - least) : 0;
    });
  }

  void count_entities() {
    entity_counts_.resize(likeness_.size());
    for (const Entity& entity : entities_) {
      for_each_row(entity.photos, [this](Row row) { entity_counts_[row] += 1; });
    }
  }

  /// Those that the most entities have, and then that look the most like the question.
  [[nodiscard]] RowSet likeliest_of(const RowSet& photos,
                                    std::size_t most = photos_in_reach) const {
    std::vector<Row> rows = list_of(photos);
    const std::size_t kept = std::min(rows.size(), most);
    std::ranges::partial_sort(rows, rows.begin() + kept, std::greater(), [&](Row row) {
      return entity_counts_[row] + likeness_weight * likeness_[row];
    });
    return {kept, rows.data()};
  }

  std::vector<NodeId> starts() {
    std::vector<NodeId> nodes;
    for (const Entity& entity : entities_) {
      std::ranges::copy(entity.nodes.empty() ? inquiry_.graph.events_of(likeliest_of(entity.photos))
                                             : entity.nodes,
                        std::back_inserter(nodes));
    }
    return nodes;
  }

  std::vector<Path> expanded(const std::vector<Path>& beam, bool goes_on) {
    std::vector<Path> paths;
    std::set<std::string> met = taken_;
    for (const Path& path : beam) {
      for (const NodeId& node : path.frontier) {
        for (Edge& edge : visited_.insert(node).second ? edges_of(node) : std::vector<Edge>{}) {
          if (is_informative(edge) && met.insert(edge.identity()).second) {
            paths.push_back(extended(path, std::move(edge), goes_on));
          }
        }
      }
    }
    return paths;
  }

  std::vector<Edge> edges_of(const NodeId& node) {
    if (node.kind == NodeKind::event) {
      return {inquiry_.graph.happening(node)};
    }
    const auto& found = inquiry_.graph.node(node);
    return inquiry_.graph.edges_of(node, found ? likeliest_of(found->support.photos) : RowSet{},
                                   false);
  }

  /// That someone reappears in an event is told by the event's own edge too.
  static bool is_informative(const Edge& edge) {
    const NodeKind kind = edge.ends.front().node.kind;
    return edge.reason.empty() || (kind != NodeKind::person && kind != NodeKind::pet);
  }

  static Path extended(const Path& path, Edge edge, bool goes_on) {
    Path longer{.edges = path.edges, .terms = path.terms};
    std::ranges::move(stems_of(edge.sentence), std::back_inserter(longer.terms));
    for (const graph::End& end : goes_on ? edge.ends : std::vector<graph::End>{}) {
      if (end.node.kind != NodeKind::date && end.node.kind != NodeKind::album) {
        longer.frontier.push_back(end.node);
      }
    }
    longer.edges.push_back(std::move(edge));
    return longer;
  }

  /// How many of the entities its last edge touches, and how like the question its photos look.
  [[nodiscard]] float grounding_of(const Edge& edge) const {
    const bool is_typed = edge.support.origin == graph::Origin::typed;
    float score = is_typed ? typed_bonus : 0;
    for (const Entity& entity : entities_) {
      const bool is_an_end = std::ranges::any_of(edge.ends, [&entity](const graph::End& end) {
        return std::ranges::count(entity.nodes, end.node) > 0;
      });
      score += is_an_end || (!is_typed && entity.photos.intersect(edge.support.photos)) ? 1 : 0;
    }
    float likeness = 0;
    for (const Row row : is_typed ? RowSet{} : edge.support.photos) {
      likeness = std::max(likeness, likeness_[row]);
    }
    return score + likeness_weight * likeness;
  }

  [[nodiscard]] std::vector<Path> ranked(std::vector<Path> paths) const {
    std::vector<Terms> documents;
    std::ranges::transform(paths, std::back_inserter(documents), &Path::terms);
    const std::vector<float> fits = bm25_scores(query_, documents);
    // At least 1, so that a word which every path has does not decide.
    const float best_fit = std::accumulate(fits.begin(), fits.end(), 1.0F, std::ranges::max);
    for (std::size_t index = 0; index < paths.size(); ++index) {
      paths[index].score = fits[index] / best_fit + grounding_of(paths[index].edges.back());
    }
    std::ranges::stable_sort(paths, std::greater(), &Path::score);
    return paths;
  }

  std::vector<Path> pruned(std::vector<Path> best_first) {
    const std::size_t width = inquiry_.beam.width;
    const std::size_t offered = guide_ != nullptr ? std::max(paths_for_guide, 2 * width) : width;
    best_first.resize(std::min(best_first.size(), offered));
    if (guide_ == nullptr || best_first.empty()) {
      return best_first;
    }
    std::vector<std::string> told;
    std::ranges::transform(best_first, std::back_inserter(told), sentences_of);
    const Pruning pruning = guide_->prune(question_, told, width);
    is_enough_ = pruning.is_enough;
    std::vector<Path> kept;
    kept.reserve(pruning.kept.size());
    for (const std::size_t place : pruning.kept) {
      kept.push_back(std::move(best_first.at(place)));
    }
    return kept;
  }

  Inquiry& inquiry_;
  std::string question_;
  Guide* guide_;
  bool is_enough_ = false;
  Terms query_;
  std::vector<Entity> entities_;
  /// By row.
  std::vector<float> likeness_;
  std::vector<float> entity_counts_;
  std::set<NodeId> visited_;
  std::set<std::string> taken_;
};

}  // namespace

std::vector<Edge> retrieve_facts(Inquiry& inquiry, const std::string& question) {
  return BeamSearch(inquiry, question, nullptr).run();
}

Retrieved retrieve_with(Guide& guide, Inquiry& inquiry, const std::string& question) {
  BeamSearch search(inquiry, question, &guide);
  Retrieved retrieved{.facts = search.run()};
  retrieved.sources = search.sources_of(retrieved.facts);
  return retrieved;
}

}  // namespace shoebox::answer
