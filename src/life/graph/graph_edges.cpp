#include <algorithm>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/counting.h"
#include "life/graph/life_graph.h"
#include "life/people/naming.h"
#include "life/people/people_index.h"
#include "life/traits.h"
#include "life/writing.h"
#include "world/world.h"

namespace shoebox::graph {
namespace {

constexpr std::size_t most_captions = 8;
/// A document's first lines say whose it is.
constexpr std::size_t heading_lines = 2;
constexpr std::size_t shortest_clue = 4;
constexpr std::size_t longest_clue = 40;
constexpr std::size_t most_text_clues = 6;
constexpr std::size_t most_described_clues = 8;
/// Text that is in more events than this tells none from another.
constexpr std::size_t most_events_of_a_clue = 12;

void add_once(std::vector<std::string>& texts, const std::string& text) {
  if (!text.empty() && std::ranges::count(texts, text) == 0) {
    texts.push_back(text);
  }
}

std::vector<std::string> headings_of(const std::string& text) {
  std::vector<std::string> headings;
  std::istringstream lines(text);
  std::string line;
  for (std::size_t index = 0; index < heading_lines && std::getline(lines, line); ++index) {
    const auto letters = std::ranges::count_if(
        line, [](unsigned char letter) { return letter >= 0x80 || std::isalpha(letter) != 0; });
    if (std::cmp_greater_equal(letters, shortest_clue) && line.size() <= longest_clue) {
      headings.push_back(line);
    }
  }
  return headings;
}

/// A language model's summary, or else its first caption. Marked, since it may be wrong.
std::string written_about(const RowSet& event, Writing& writing) {
  std::string text = writing.summary_of(event);
  if (text.empty()) {
    text = writing.description_of(event.minimum()).caption;
  }
  return text.empty() ? "" : fmt::format("as a model describes it, \"{}\"", text);
}

/// The clues that most of the photos were described with.
std::vector<std::string> described_clues_in(const RowSet& rows, Writing& writing) {
  std::vector<std::string> clues;
  std::map<std::string, int> counts;
  for (const Row row : rows) {
    for (const std::string& clue : writing.description_of(row).clues) {
      add_once(clues, clue);
      ++counts[clue];
    }
  }
  std::ranges::stable_sort(clues, std::greater(),
                           [&counts](const std::string& clue) { return counts.at(clue); });
  clues.resize(std::min(clues.size(), most_described_clues));
  return clues;
}

}  // namespace

Edge LifeGraph::edge_of(const StatedFact& fact) {
  return {.relation = fact.relation,
          .ends = {{"subject", node_called(fact.subject)}, {"object", node_called(fact.object)}},
          .sentence = fact.sentence,
          .support = {Origin::typed, {}, fact.sentence}};
}

void LifeGraph::add_scaffold(const NodeId& id, std::vector<Edge>& edges) {
  const People& people = life_.people();
  const auto person = person_in(id);
  for (const Relation& relation : people.relations) {
    if (person && (relation.person == person || relation.relative == person) &&
        std::max(relation.person, relation.relative) < people.everyone.size()) {
      const Person& first = people.everyone[relation.person];
      const Person& second = people.everyone[relation.relative];
      const std::string sentence =
          fmt::format("{} {} {}'s {}.", display_name(second),
                      relation.is_suggested ? "may be" : "is", display_name(first), relation.role);
      edges.push_back(
          {.relation = relation.role,
           .ends = {{"subject", node_of(relation.person)}, {"object", node_of(relation.relative)}},
           .sentence = sentence,
           .support = {relation.is_suggested ? Origin::inferred : Origin::typed,
                       first.seen & second.seen, sentence}});
    }
  }
  for (const StatedFact& fact : facts()) {
    if (node_called(fact.subject) == id || node_called(fact.object) == id) {
      edges.push_back(edge_of(fact));
    }
  }
}

std::string LifeGraph::caption_of(const RowSet& rows) const {
  std::map<std::string, int> counts;
  for (const Row row : rows) {
    ++counts[sources_.words_of(row).caption];
  }
  counts.erase("");
  const auto commonest =
      std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
  return commonest == counts.end() ? "" : commonest->first;
}

Edge LifeGraph::happening(const NodeId& id) {
  if (const auto known = happenings_.find(id); known != happenings_.end()) {
    return known->second;
  }
  const Event& event = *event_called(id);
  Edge edge{.relation = "took place", .ends = {{"event", id}}};
  const People& people = life_.people();
  std::vector<std::string> names;
  for (const PersonIndex index : PeopleIndex::of(life_).seen_in(event.rows)) {
    edge.ends.push_back({"who", node_of(index)});
    add_once(names, people.everyone[index].name);
  }
  const std::string day = day_of(life_.snapshot().moment(event.first));
  std::string where;
  if (const auto town = town_of(event.rows)) {
    edge.ends.push_back({"where", {NodeKind::place, std::to_string(static_cast<int>(*town))}});
    where = fmt::format(" in {}", World::get().place(*town).name);
  }
  if (!day.empty()) {
    edge.ends.push_back({"when", {NodeKind::date, day}});
  }
  if (const auto trip = life_.story().trips.index_of(event.first)) {
    edge.ends.push_back({"during", id_of(NodeKind::trip, life_.story().trips.all[*trip].rows[0])});
  }
  std::vector<std::string> doings;
  std::vector<std::string> albums;
  add_once(doings, event.given_title);
  for (const Row row : event.rows) {
    const PhotoWords words = sources_.words_of(row);
    add_once(doings, doings.size() < most_captions ? words.caption : "");
    add_once(albums, words.album);
  }
  for (const auto& [album, members] : life_.traits().by_album) {
    add_once(albums, members.intersect(event.rows) ? album : "");
  }
  add_once(doings, written_about(event.rows, life_.writing()));
  for (const std::string& album : albums) {
    if (node({NodeKind::album, album})) {
      edge.ends.push_back({"filed in", {NodeKind::album, album}});
    }
  }
  edge.support = {Origin::inferred, event.rows, fmt::to_string(fmt::join(doings, "; "))};
  edge.sentence = fmt::format("{}{}{}{}{}", day.empty() ? "Undated" : day, where,
                              names.empty() ? "" : ", with " + listed(names),
                              doings.empty() ? "." : ": ", edge.support.text);
  return happenings_[id] = std::move(edge);
}

std::vector<NodeId> LifeGraph::clues_in(const RowSet& rows) {
  std::vector<NodeId> clues;
  std::vector<std::string> things = sources_.things_in(rows);
  for (const std::string& clue : described_clues_in(rows, life_.writing())) {
    add_once(things, clue);
  }
  clues.reserve(things.size());
  for (std::string& thing : things) {
    clues.push_back({NodeKind::thing, std::move(thing)});
  }
  std::vector<std::string> texts;
  for (const Row row : rows) {
    for (const std::string& heading : headings_of(life_.writing().text_of(row))) {
      add_once(texts, texts.size() < most_text_clues ? heading : "");
    }
  }
  for (std::string& text : texts) {
    const auto& clue = node({NodeKind::text, std::move(text)});
    if (clue && events_with(*clue).size() <= most_events_of_a_clue) {
      clues.push_back(clue->id);
    }
  }
  return clues;
}

const std::vector<const Event*>& LifeGraph::events_with(const Node& clue) {
  const auto [entry, is_new] = events_of_clues_.try_emplace(clue.id);
  if (is_new) {
    entry->second = EventIndex::of(life_).holding_any(clue.support.photos);
  }
  return entry->second;
}

/// A clue's edges to its events. A person's first event needs none, having its happening.
std::vector<Edge> LifeGraph::associations(const Node& clue, const RowSet& within) {
  const bool is_person = person_in(clue.id).has_value();
  const std::string_view how = clue.id.kind == NodeKind::text ? "The same text is read"
                               : is_person                    ? "They are recognised"
                                                              : "The same kind of thing is seen";
  const std::vector<const Event*>& events = events_with(clue);
  const auto event_at = [&](std::size_t index) {
    return id_of(NodeKind::event, events[index]->first);
  };
  // Whichever list is shorter is gone through.
  const bool is_within_few = within.cardinality() < events.size();
  std::vector<Edge> edges;
  for (const Event* event : is_within_few ? EventIndex::of(life_).holding_any(within) : events) {
    const std::size_t index = std::ranges::lower_bound(events, event) - events.begin();
    const RowSet& rows = event->rows;
    if (index == events.size() || events[index] != event || (is_person && index == 0) ||
        !rows.intersect(within)) {
      continue;
    }
    const RowSet photos = rows & clue.support.photos;
    const std::string relation = index == 0 ? "appears in" : "reappears in";
    edges.push_back(
        {.relation = relation,
         .ends = {{"clue", clue.id}, {"event", event_at(index)}},
         .sentence = fmt::format("{} {} {}.", clue.label, relation, node(event_at(index))->label),
         .reason = index == 0 ? ""
                              : fmt::format("{} in {} here, and before in {}.", how,
                                            counted(photos.cardinality(), "photo"),
                                            node(event_at(index - 1))->label),
         .support = {clue.id.kind == NodeKind::text ? Origin::read : Origin::inferred, photos}});
  }
  return edges;
}

void LifeGraph::add_event_details(const NodeId& event, bool wants_clues, std::vector<Edge>& edges) {
  const RowSet& rows = event_called(event)->rows;
  Edge whole = happening(event);
  std::vector<NodeId> clues = wants_clues ? clues_in(rows) : std::vector<NodeId>{};
  for (const End& end : whole.ends) {
    if (end.role == "who") {
      clues.push_back(end.node);
    }
  }
  edges.push_back(std::move(whole));
  for (const NodeId& clue : clues) {
    if (const auto& found = node(clue)) {
      std::ranges::move(associations(*found, rows), std::back_inserter(edges));
    }
  }
  for (const Row row : rows) {
    const Node& photo = node(id_of(NodeKind::photo, row)).value();
    edges.push_back({.relation = "holds",
                     .ends = {{"event", event}, {"photo", photo.id}},
                     .sentence = fmt::format("{} holds {}.", node(event)->label, photo.label),
                     .support = {Origin::inferred, RowSet{row}}});
  }
}

std::vector<Edge> LifeGraph::edges_of(const NodeId& id, const RowSet& within, bool wants_clues) {
  const std::optional<Node>& centre = node(id);
  std::vector<Edge> edges;
  if (!centre) {
    return edges;
  }
  if (id.kind == NodeKind::event) {
    add_event_details(id, wants_clues, edges);
    return edges;
  }
  if (id.kind == NodeKind::photo) {
    add_event_details(events_of(centre->support.photos).at(0), false, edges);
    std::erase_if(edges, [&id](const Edge& edge) { return edge.ends.back().node != id; });
    return edges;
  }
  add_scaffold(id, edges);
  const bool is_person = person_in(id).has_value();
  const bool is_clue = !is_person && (id.kind == NodeKind::thing || id.kind == NodeKind::text);
  for (const NodeId& event : events_of(is_clue ? RowSet{} : centre->support.photos & within)) {
    edges.push_back(happening(event));
  }
  if (is_clue || is_person) {
    std::ranges::move(associations(*centre, within), std::back_inserter(edges));
  }
  return edges;
}

}  // namespace shoebox::graph
