#include "life/graph/excerpt.h"

#include <algorithm>
#include <set>

#include "life/graph/subgraphs.h"

namespace shoebox::graph {
namespace {

/// Each event brings a place, a date and some people with it.
constexpr std::size_t nodes_for_an_event = 4;

int precedence_of(const Node& node) {
  switch (node.id.kind) {
    case NodeKind::event:
      return 1;
    case NodeKind::person:
    case NodeKind::pet:
      return node.support.origin == Origin::typed ? 2 : 5;
    case NodeKind::thing:
    case NodeKind::text:
      return 4;
    case NodeKind::date:
      return 6;
    default:
      return 3;
  }
}

}  // namespace

Excerpt excerpt_of(Subgraph whole, const std::optional<NodeId>& centre, std::size_t limit) {
  std::vector<Node>& nodes = whole.nodes;
  std::erase_if(nodes, [&](const Node& node) {
    return node.id.kind == NodeKind::photo && node.id != centre;
  });
  std::ranges::stable_sort(nodes, {}, [&](const Node& node) {
    return std::pair(node.id == centre ? 0 : precedence_of(node),
                     -static_cast<std::int64_t>(node.support.photos.cardinality()));
  });
  const std::size_t met = nodes.size();
  nodes.resize(std::min(met, limit));

  std::set<NodeId> kept;
  for (const Node& node : nodes) {
    kept.insert(node.id);
  }
  std::erase_if(whole.edges, [&](const Edge& edge) { return !kept.contains(edge.ends[0].node); });
  for (Edge& edge : whole.edges) {
    std::erase_if(edge.ends, [&](const End& end) { return !kept.contains(end.node); });
  }
  std::erase_if(whole.edges, [](const Edge& edge) { return edge.ends.size() < 2; });
  const std::size_t left_out = met - nodes.size();
  return {std::move(whole), left_out};
}

Excerpt excerpt_around(LifeGraph& graph, const Node& centre, int depth, std::size_t limit) {
  const RowSet& photos = centre.support.photos;
  const std::size_t event_count = graph.count_events_of(photos);
  const std::size_t followed = std::min(event_count, 1 + limit / nodes_for_an_event);
  const RowSet within = graph.main_events_of(photos, followed);
  Excerpt excerpt = excerpt_of(neighbourhood(graph, {centre.id}, depth, within), centre.id, limit);
  excerpt.left_out += event_count - followed;
  return excerpt;
}

}  // namespace shoebox::graph
