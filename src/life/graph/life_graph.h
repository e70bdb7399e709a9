#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "life/graph/elements.h"
#include "life/graph/event_index.h"
#include "life/graph/stated_facts.h"
#include "life/life.h"
#include "life/people/people.h"
#include "life/story/story.h"

namespace shoebox::graph {

/// What a photo's files say in words.
struct PhotoWords {
  std::string file_name;
  std::string album;
  std::string caption;
};

/// What the graph draws on beside a Life. Each is called only for the nodes that are looked at.
struct Sources {
  std::function<std::vector<StatedFact>()> facts;
  std::function<PhotoWords(Row)> words_of;
  /// The things that some photos show, and the photos that show a thing.
  std::function<std::vector<std::string>(const RowSet&)> things_in;
  std::function<RowSet(const std::string&)> photos_of_thing;
};

/// The people, events, places and clues of one snapshot, and the facts that join them. Nothing is
/// stored: a node's edges are worked out when they are asked for, so the graph is never behind the
/// library. `life` must outlive it. One caller at a time.
class LifeGraph {
 public:
  LifeGraph(Life& life, Sources sources) : life_(life), sources_(std::move(sources)) {}

  const std::vector<StatedFact>& facts();

  /// Empty when there is no such node.
  const std::optional<Node>& node(const NodeId& id);

  [[nodiscard]] NodeId node_of(PersonIndex person) const;
  /// A person if exactly one is called so, and otherwise a topic.
  [[nodiscard]] NodeId node_called(const std::string& name) const;
  /// The events that hold any of these photos, oldest first. Every photo is in exactly one.
  std::vector<NodeId> events_of(const RowSet& rows);

  /// The `most` largest of those; the oldest first among equals.
  std::vector<NodeId> largest_events_of(const RowSet& rows, std::size_t most);
  /// The photos of the `most` events that hold most of these.
  RowSet main_events_of(const RowSet& rows, std::size_t most);
  std::size_t count_events_of(const RowSet& rows);

  /// Relations and typed facts come first. Of the events, only those with a photo among `within`
  /// are followed. Clues are what costs: an event's are left out unless `wants_clues`.
  std::vector<Edge> edges_of(const NodeId& id, const RowSet& within, bool wants_clues);

  /// The caption that most of these photos have; empty when none has one.
  [[nodiscard]] std::string caption_of(const RowSet& rows) const;

  /// The one edge that tells who was at an event, where and when, and what they did.
  Edge happening(const NodeId& event);
  Edge edge_of(const StatedFact& fact);

 private:
  // life_graph.cpp
  const Event* event_called(const NodeId& id);
  [[nodiscard]] NodeId id_of(NodeKind kind, Row first) const;
  [[nodiscard]] std::optional<Row> row_in(const NodeId& id) const;
  [[nodiscard]] std::optional<PersonIndex> person_in(const NodeId& id) const;
  [[nodiscard]] std::optional<PlaceId> town_of(const RowSet& rows) const;
  Node episode_node(const NodeId& id, const RowSet& rows, Row first,
                    const std::string& title) const;
  std::optional<Node> photo_group_node(const NodeId& id);

  // graph_edges.cpp
  void add_scaffold(const NodeId& id, std::vector<Edge>& edges);
  void add_event_details(const NodeId& event, bool wants_clues, std::vector<Edge>& edges);
  std::vector<NodeId> clues_in(const RowSet& rows);
  const std::vector<const Event*>& events_with(const Node& clue);
  std::vector<Edge> associations(const Node& clue, const RowSet& within);

  Life& life_;
  Sources sources_;
  std::optional<std::vector<StatedFact>> facts_;
  std::map<NodeId, std::vector<const Event*>> events_of_clues_;
  std::map<NodeId, std::optional<Node>> nodes_;
  std::map<NodeId, Edge> happenings_;
};

}  // namespace shoebox::graph
