#include "life/graph/subgraphs.h"

#include <set>

#include <fmt/format.h>

#include "base/markup.h"

namespace shoebox::graph {
namespace {

/// Keeps each node and edge once, in the order met.
class Collector {
 public:
  explicit Collector(LifeGraph& graph) : graph_(graph) {}

  void add(const NodeId& id) {
    if (ids_.insert(id).second) {
      if (const auto& node = graph_.node(id)) {
        part_.nodes.push_back(*node);
      }
    }
  }

  void add(std::vector<Edge> edges) {
    for (Edge& edge : edges) {
      if (identities_.insert(edge.identity()).second) {
        for (const End& end : edge.ends) {
          add(end.node);
        }
        part_.edges.push_back(std::move(edge));
      }
    }
  }

  void add_scaffold(const People& people) {
    for (PersonIndex index = 0; index < people.nameable().size(); ++index) {
      if (!people.everyone[index].name.empty()) {
        add(graph_.node_of(index));
        add(graph_.edges_of(graph_.node_of(index), {}, false));
      }
    }
    for (const StatedFact& fact : graph_.facts()) {
      add({graph_.edge_of(fact)});
    }
  }

  Subgraph& part() { return part_; }

 private:
  LifeGraph& graph_;
  Subgraph part_;
  std::set<NodeId> ids_;
  std::set<std::string> identities_;
};

std::string data(std::string_view key, std::string_view value) {
  return value.empty() ? "" : fmt::format("<data key=\"{}\">{}</data>", key, escaped_markup(value));
}

std::string data_of(const Support& support, const Snapshot& snapshot) {
  std::string ids;
  for (const Row row : support.photos) {
    ids += (ids.empty() ? "" : " ") + std::to_string(static_cast<std::int64_t>(snapshot.item(row)));
  }
  return data("origin", name_of(support.origin)) + data("photos", ids) + data("text", support.text);
}

}  // namespace

Subgraph neighbourhood(LifeGraph& graph, const std::vector<NodeId>& centres, int depth,
                       const RowSet& within) {
  Collector collector(graph);
  for (const NodeId& centre : centres) {
    collector.add(centre);
  }
  std::size_t expanded = 0;
  for (int step = 0; step < depth; ++step) {
    for (const std::size_t end = collector.part().nodes.size(); expanded < end; ++expanded) {
      const NodeId id = collector.part().nodes[expanded].id;
      collector.add(graph.edges_of(id, within, true));
    }
  }
  return std::move(collector.part());
}

Subgraph social_scaffold(LifeGraph& graph, Life& life) {
  Collector collector(graph);
  collector.add_scaffold(life.people());
  return std::move(collector.part());
}

Subgraph whole_graph(LifeGraph& graph, Life& life) {
  Collector collector(graph);
  collector.add_scaffold(life.people());
  const RowSet& all = life.snapshot().all();
  for (const NodeId& event : graph.events_of(all)) {
    collector.add(graph.edges_of(event, all, true));
  }
  // A clue may be in events where it is not among the plainest.
  for (std::size_t index = 0; index < collector.part().nodes.size(); ++index) {
    const NodeId id = collector.part().nodes[index].id;
    if (id.kind == NodeKind::thing || id.kind == NodeKind::text) {
      collector.add(graph.edges_of(id, all, false));
    }
  }
  return std::move(collector.part());
}

std::vector<std::string> graphml_lines(const Subgraph& part, const Snapshot& snapshot) {
  std::vector<std::string> lines{R"(<?xml version="1.0" encoding="UTF-8"?>)",
                                 R"(<graphml xmlns="http://graphml.graphdrawing.org/xmlns">)"};
  for (const auto& [key, domain] : {std::pair("kind", "node"),
                                    {"label", "node"},
                                    {"fact", "edge"},
                                    {"relation", "edge"},
                                    {"role", "edge"},
                                    {"sentence", "edge"},
                                    {"reason", "edge"},
                                    {"origin", "all"},
                                    {"photos", "all"},
                                    {"text", "all"}}) {
    lines.push_back(fmt::format(
        "<key id=\"{0}\" for=\"{1}\" attr.name=\"{0}\" attr.type=\"string\"/>", key, domain));
  }
  lines.emplace_back(R"(<graph edgedefault="directed">)");
  // Ids must be XML name tokens, which users' words are not.
  std::map<NodeId, std::size_t> numbers;
  for (const Node& node : part.nodes) {
    lines.push_back(fmt::format("<node id=\"n{}\">{}{}{}</node>", numbers.size(),
                                data("kind", name_of(node.id.kind)), data("label", node.label),
                                data_of(node.support, snapshot)));
    numbers.emplace(node.id, numbers.size());
  }
  for (std::size_t index = 0; index < part.edges.size(); ++index) {
    const Edge& edge = part.edges[index];
    for (const End& end : std::span(edge.ends).subspan(1)) {
      lines.push_back(fmt::format("<edge source=\"n{}\" target=\"n{}\">{}{}{}{}{}{}</edge>",
                                  numbers.at(edge.ends.front().node), numbers.at(end.node),
                                  data("fact", fmt::format("f{}", index)),
                                  data("relation", edge.relation), data("role", end.role),
                                  data("sentence", edge.sentence), data("reason", edge.reason),
                                  data_of(edge.support, snapshot)));
    }
  }
  lines.emplace_back("</graph></graphml>");
  return lines;
}

}  // namespace shoebox::graph
