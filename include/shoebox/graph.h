#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace shoebox {

/// Which part of the life graph is wanted. Set at most one of `name`, `node` and `wants_all`. With
/// none, it is the named people, their relations and the typed facts.
struct GraphRequest {
  /// A person, place, date, title or thing. Several mean their events in common: "Maya in Lisbon".
  std::optional<std::string> name;
  /// A node's id.
  std::optional<std::string> node;
  /// The whole graph, with every event and photo.
  bool wants_all = false;
  /// How many edges are followed from the name or the node, from 1 to 3.
  int depth = 1;
  /// Keeps this many of the nodes that matter most, and no photos.
  std::optional<std::size_t> limit;
};

struct GraphNode {
  /// "event:412". It stays the same for as long as what it stands for does.
  std::string id;
  /// One of person, pet, event, trip, album, date, place, photo, thing, text and topic.
  std::string kind;
  std::string label;
  /// "typed", "read" or "inferred".
  std::string origin;
  /// The ids of the photos that support it.
  std::vector<std::int64_t> photos;
};

/// A node's part in a fact.
struct GraphEnd {
  /// Such as "who", "where" or "when".
  std::string role;
  /// The node's id.
  std::string node;
};

/// One fact, about two nodes or more.
struct GraphEdge {
  /// Any words: "sister", "works at", "took place".
  std::string relation;
  /// The first is what the fact is about.
  std::vector<GraphEnd> ends;
  std::string sentence;
  /// Why an association holds; empty for other edges.
  std::string reason;
  /// "typed", "read" or "inferred".
  std::string origin;
  /// The ids of the photos that support it.
  std::vector<std::int64_t> photos;
};

/// Every end of an edge is among the nodes.
struct GraphPart {
  std::vector<GraphNode> nodes;
  std::vector<GraphEdge> edges;
  /// How many nodes the request's limit left out, photos aside.
  std::size_t left_out = 0;
};

}  // namespace shoebox
