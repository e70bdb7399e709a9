#include "operations/asking/graph_part.h"

#include <algorithm>

#include <fmt/format.h>

#include "answer/open/linking.h"
#include "base/terminal_text.h"
#include "life/graph/subgraphs.h"
#include "operations/searching.h"

namespace shoebox {
namespace {

using graph::Node;
using graph::NodeId;

/// Several entities mean their events in common: "Maya in Lisbon".
graph::Subgraph neighbourhood_of(Workspace& workspace, StoredGraph& stored, const std::string& name,
                                 int depth) {
  answer::Inquiry inquiry{.evaluator = stored.evaluator(),
                          .context = workspace.searcher().context(workspace.today()),
                          .senses = stored.senses(),
                          .graph = stored.graph()};
  const std::vector<answer::Entity> entities = answer::link_entities(inquiry, name);
  std::vector<NodeId> centres;
  RowSet common = inquiry.snapshot().all();
  RowSet any;
  for (const answer::Entity& entity : entities) {
    std::ranges::copy(entity.nodes, std::back_inserter(centres));
    common &= entity.photos;
    any |= entity.photos;
  }
  const RowSet& photos = common.isEmpty() ? any : common;
  if (centres.empty() && !entities.empty()) {
    centres = stored.graph().events_of(photos);
  }
  return neighbourhood(stored.graph(), centres, depth,
                       depth == 1 && !photos.isEmpty() ? photos : inquiry.snapshot().all());
}

Node node_with_id(graph::LifeGraph& life_graph, const std::string& id) {
  for (int number = 0; number <= static_cast<int>(graph::NodeKind::topic); ++number) {
    const auto kind = static_cast<graph::NodeKind>(number);
    const std::string start = NodeId{kind}.text();
    if (auto node = id.starts_with(start) ? life_graph.node({kind, id.substr(start.size())})
                                          : std::nullopt) {
      return std::move(*node);
    }
  }
  throw Error(ErrorKind::not_found,
              fmt::format("The graph has no node \"{:.200}\". Give an id like event:412, from: "
                          "shoebox graph --json",
                          printable(id)));
}

void check_request(const GraphRequest& request) {
  constexpr int deepest = 3;
  if (request.depth < 1 || request.depth > deepest) {
    throw Error(ErrorKind::bad_input, fmt::format("The depth must be from 1 to {}.", deepest));
  }
  if (std::ranges::count(
          std::array{request.name.has_value(), request.node.has_value(), request.wants_all}, true) >
      1) {
    throw Error(ErrorKind::bad_input, "Ask for one of a name, a node and the whole graph.");
  }
}

}  // namespace

graph::Excerpt part_asked_for(Workspace& workspace, StoredGraph& stored,
                              const GraphRequest& request) {
  check_request(request);
  Life& life = stored.evaluator().life();
  if (request.node) {
    const Node centre = node_with_id(stored.graph(), *request.node);
    if (request.limit) {
      return excerpt_around(stored.graph(), centre, request.depth, *request.limit);
    }
    return {neighbourhood(stored.graph(), {centre.id}, request.depth, life.snapshot().all())};
  }
  graph::Subgraph part = request.name
                             ? neighbourhood_of(workspace, stored, *request.name, request.depth)
                         : request.wants_all ? whole_graph(stored.graph(), life)
                                             : social_scaffold(stored.graph(), life);
  if (!request.limit || part.nodes.empty()) {
    return {std::move(part)};
  }
  const auto centre = request.name ? std::optional(part.nodes.front().id) : std::nullopt;
  return excerpt_of(std::move(part), centre, *request.limit);
}

}  // namespace shoebox
