#include "catalog/row_sets.h"
#include "operations/asking/graph_part.h"
#include "shoebox/library.h"

namespace shoebox {
namespace {

GraphNode public_node(const graph::Node& node, const Snapshot& snapshot) {
  return {.id = node.id.text(),
          .kind = std::string(name_of(node.id.kind)),
          .label = node.label,
          .origin = std::string(name_of(node.support.origin)),
          .photos = ids_of(snapshot, node.support.photos)};
}

GraphEdge public_edge(const graph::Edge& edge, const Snapshot& snapshot) {
  GraphEdge result{.relation = edge.relation,
                   .sentence = edge.sentence,
                   .reason = edge.reason,
                   .origin = std::string(name_of(edge.support.origin)),
                   .photos = ids_of(snapshot, edge.support.photos)};
  for (const graph::End& end : edge.ends) {
    result.ends.push_back({end.role, end.node.text()});
  }
  return result;
}

}  // namespace

GraphPart Library::graph(const GraphRequest& request) {
  StoredGraph stored(*workspace_);
  const auto [part, left_out] = part_asked_for(*workspace_, stored, request);
  const Snapshot& snapshot = stored.evaluator().life().snapshot();
  GraphPart result{.left_out = left_out};
  for (const auto& node : part.nodes) {
    result.nodes.push_back(public_node(node, snapshot));
  }
  for (const auto& edge : part.edges) {
    result.edges.push_back(public_edge(edge, snapshot));
  }
  return result;
}

}  // namespace shoebox
