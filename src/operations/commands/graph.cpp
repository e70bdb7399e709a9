#include "operations/commands/graph.h"

#include <algorithm>
#include <climits>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/counting.h"
#include "catalog/row_sets.h"
#include "life/graph/subgraphs.h"
#include "operations/asking/graph_part.h"
#include "operations/commands/browsing/grid.h"

namespace shoebox {
namespace {

using graph::Edge;
using graph::Node;

/// An excerpt gives a few photos for each node and edge.
constexpr std::size_t photos_in_excerpt = 24;

JsonObject graph_object(const graph::Subgraph& part, Life& life, std::size_t most_photos) {
  const auto add_support = [&](JsonObject& object, const graph::Support& support) {
    object.text("origin", name_of(support.origin))
        .integers("photos", ids_of(life.snapshot(), support.photos, most_photos))
        .text_or_null("text", support.text);
  };
  const auto node_object = [&](const Node& node) {
    JsonObject object;
    object.text("id", node.id.text()).text("kind", name_of(node.id.kind)).text("label", node.label);
    add_support(object, node.support);
    object.integer("count", node.support.photos.cardinality())
        .integer("cover", cover_of(node.support.photos, life));
    if (node.id.kind == graph::NodeKind::person || node.id.kind == graph::NodeKind::pet) {
      object.text("handle", node.id.key);
    }
    return object;
  };
  const auto end_object = [](const graph::End& end) {
    return JsonObject().text("role", end.role).text("node", end.node.text());
  };
  const auto edge_object = [&](const Edge& edge) {
    JsonObject object;
    object.text("relation", edge.relation)
        .objects("ends", edge.ends, end_object)
        .text("sentence", edge.sentence)
        .text_or_null("reason", edge.reason);
    add_support(object, edge.support);
    return object;
  };
  return JsonObject()
      .objects("nodes", part.nodes, node_object)
      .objects("edges", part.edges, edge_object);
}

/// That someone reappears, or that an event holds a photo, is plain from the other lines.
std::vector<std::string> lines_of(const graph::Subgraph& part) {
  std::vector<std::string> lines;
  for (const Edge& edge : part.edges) {
    const graph::NodeKind first = edge.ends.front().node.kind;
    const bool is_of_someone = first == graph::NodeKind::person || first == graph::NodeKind::pet;
    if (edge.ends.back().node.kind != graph::NodeKind::photo &&
        (!is_of_someone || edge.reason.empty())) {
      const std::uint64_t photos = edge.support.photos.cardinality();
      lines.push_back(fmt::format("{}{}{}  [{}{}]", edge.sentence, edge.reason.empty() ? "" : " ",
                                  edge.reason, name_of(edge.support.origin),
                                  photos == 0 ? "" : ", " + counted(photos, "photo")));
    }
  }
  lines.push_back(fmt::format("{} and {}.", counted(part.nodes.size(), "node"),
                              counted(part.edges.size(), "edge")));
  return lines;
}

GraphRequest request_of(const Arguments& arguments) {
  GraphRequest request{.node = arguments.text("--node"), .wants_all = arguments.has("--all")};
  request.depth = static_cast<int>(
      std::clamp<std::int64_t>(arguments.whole_number("--depth").value_or(1), 0, INT_MAX));
  if (arguments.has("NAME")) {
    request.name = arguments.sentence("NAME");
  }
  if (arguments.has("--limit")) {
    request.limit = Page(arguments, 0).limit;
  }
  return request;
}

Outcome show_graph(Workspace& workspace, const Arguments& arguments, Reply& reply) {
  if (arguments.has("NAME") && arguments.has("--all")) {
    throw Error(ErrorKind::bad_input, "Give a name or --all, but not both.");
  }
  if (arguments.has("--node") && (arguments.has("NAME") || arguments.has("--all"))) {
    throw Error(ErrorKind::bad_input, "Give --node without a name or --all.");
  }
  StoredGraph stored(workspace);
  Life& life = stored.evaluator().life();
  const auto [part, left_out] = part_asked_for(workspace, stored, request_of(arguments));
  if (part.nodes.empty() && !arguments.has("--all")) {
    reply.remark(arguments.has("NAME")
                     ? "The graph has nobody and nothing of that name."
                     : "Nobody has a name yet. Give a place or a date, or pass --all.");
    return Outcome::nothing_found;
  }
  if (arguments.has("--graphml")) {
    const std::vector<std::string> lines = graphml_lines(part, life.snapshot());
    reply.add(JsonObject().text("graphml", fmt::to_string(fmt::join(lines, "\n"))), lines);
  } else {
    const std::size_t most_photos = arguments.has("--limit") ? photos_in_excerpt : SIZE_MAX;
    reply.add(graph_object(part, life, most_photos).integer("left_out", left_out), lines_of(part));
  }
  return Outcome::done;
}

}  // namespace

Operation graph_operation() {
  return {
      .name = "graph",
      .summary = "Show how people, events, places and things are connected",
      .parameters = {{"NAME", "A person, place, date, title or thing. Default: the named people",
                      ParameterKind::texts},
                     {"--depth", "How many edges to follow, from 1 (the default) to 3",
                      ParameterKind::whole_number, false, "N"},
                     {"--node", "Start from the node with this id, such as event:412",
                      ParameterKind::text, false, "ID"},
                     {"--limit", "Keep the N nodes that matter most, and no photos",
                      ParameterKind::whole_number, false, "N"},
                     {"--all", "The whole graph, with every event and photo", ParameterKind::flag},
                     {"--graphml", "Write GraphML", ParameterKind::flag}},
      .run = show_graph,
      .examples = {"shoebox graph Maya", "shoebox graph --all --graphml > life.graphml",
                   "shoebox graph --all --json > life.json"}};
}

}  // namespace shoebox
