#include "life/graph/life_graph.h"

#include <algorithm>
#include <charconv>
#include <set>

#include <fmt/format.h>

#include "life/people/naming.h"
#include "life/people/people_index.h"
#include "life/traits.h"
#include "life/writing.h"
#include "world/world.h"

namespace shoebox::graph {
namespace {

/// The highest first, and the oldest first among equals.
template <typename Measure>
std::vector<const Event*> highest_of(std::vector<const Event*> events, std::size_t most,
                                     const Measure& measure) {
  std::vector<std::pair<std::int64_t, const Event*>> measured;
  measured.reserve(events.size());
  for (const Event* event : events) {
    measured.emplace_back(-static_cast<std::int64_t>(measure(event)), event);
  }
  events.resize(std::min(events.size(), most));
  std::ranges::partial_sort(measured, measured.begin() + std::ssize(events));
  for (std::size_t place = 0; place < events.size(); ++place) {
    events[place] = measured[place].second;
  }
  return events;
}

std::optional<std::int64_t> number_in(const std::string& key) {
  std::int64_t number = 0;
  const auto [end, failure] = std::from_chars(key.data(), key.data() + key.size(), number);
  return failure == std::errc{} && end == key.data() + key.size() ? std::optional(number)
                                                                  : std::nullopt;
}

}  // namespace

const std::vector<StatedFact>& LifeGraph::facts() {
  return facts_ ? *facts_ : facts_.emplace(sources_.facts());
}

std::vector<NodeId> LifeGraph::events_of(const RowSet& rows) {
  std::vector<NodeId> ids;
  for (const Event* event : EventIndex::of(life_).holding_any(rows)) {
    ids.push_back(id_of(NodeKind::event, event->first));
  }
  return ids;
}

std::vector<NodeId> LifeGraph::largest_events_of(const RowSet& rows, std::size_t most) {
  const auto size_of = [](const Event* event) { return event->rows.cardinality(); };
  std::vector<NodeId> ids;
  for (const Event* event : highest_of(EventIndex::of(life_).holding_any(rows), most, size_of)) {
    ids.push_back(id_of(NodeKind::event, event->first));
  }
  return ids;
}

RowSet LifeGraph::main_events_of(const RowSet& rows, std::size_t most) {
  const auto share_of = [&rows](const Event* event) { return event->rows.and_cardinality(rows); };
  RowSet photos;
  for (const Event* event : highest_of(EventIndex::of(life_).holding_any(rows), most, share_of)) {
    photos |= event->rows;
  }
  return photos;
}

std::size_t LifeGraph::count_events_of(const RowSet& rows) {
  return EventIndex::of(life_).holding_any(rows).size();
}

const Event* LifeGraph::event_called(const NodeId& id) {
  const auto row = row_in(id);
  return row ? EventIndex::of(life_).holding(*row) : nullptr;
}

NodeId LifeGraph::id_of(NodeKind kind, Row first) const {
  return {kind, std::to_string(static_cast<std::int64_t>(life_.snapshot().item(first)))};
}

std::optional<Row> LifeGraph::row_in(const NodeId& id) const {
  const auto number = number_in(id.key);
  const auto row = number ? life_.snapshot().row_of(ItemId{*number}) : std::nullopt;
  return row && life_.snapshot().all().contains(*row) ? row : std::nullopt;
}

NodeId LifeGraph::node_of(PersonIndex person) const {
  const Person& found = life_.people().everyone[person];
  return {found.kind == PersonKind::human ? NodeKind::person
          : found.kind == PersonKind::pet ? NodeKind::pet
                                          : NodeKind::thing,
          found.handle};
}

NodeId LifeGraph::node_called(const std::string& name) const {
  const std::vector<PersonIndex> called = people_called(life_.people(), name);
  if (called.size() == 1) {
    return node_of(called.front());
  }
  return name == "me" && life_.people().me ? node_of(*life_.people().me)
                                           : NodeId{NodeKind::topic, name};
}

std::optional<PersonIndex> LifeGraph::person_in(const NodeId& id) const {
  if (id.kind != NodeKind::person && id.kind != NodeKind::pet && id.kind != NodeKind::thing) {
    return std::nullopt;
  }
  return PeopleIndex::of(life_).with_handle(id.key);
}

/// The town of the middle photo; out in the country, the smallest place around it.
std::optional<PlaceId> LifeGraph::town_of(const RowSet& rows) const {
  Row middle = 0;
  rows.select(rows.cardinality() / 2, &middle);
  const auto position = life_.snapshot().moment(middle).position;
  for (const PlaceId id : position ? World::get().places_at(*position) : std::vector<PlaceId>{}) {
    if (World::get().place(id).kind != PlaceKind::district) {
      return id;
    }
  }
  return std::nullopt;
}

Node LifeGraph::episode_node(const NodeId& id, const RowSet& rows, Row first,
                             const std::string& title) const {
  if (!title.empty()) {
    return {id, title, {Origin::typed, rows, title}};
  }
  const auto town = town_of(rows);
  const std::string day = day_of(life_.snapshot().moment(first));
  return {id,
          fmt::format("{}{}{}", id.kind == NodeKind::trip ? "Trip to " : "",
                      town ? fmt::format("{}, ", World::get().place(*town).name) : "",
                      day.empty() ? "no date" : day),
          {Origin::inferred, rows}};
}

/// For the kinds whose key alone says which photos they are of.
std::optional<Node> LifeGraph::photo_group_node(const NodeId& id) {
  const Snapshot& snapshot = life_.snapshot();
  Node found{id, id.key, {Origin::read}};
  RowSet& photos = found.support.photos;
  if (id.kind == NodeKind::album && life_.traits().by_album.contains(id.key)) {
    found.support = {Origin::typed, life_.traits().by_album.at(id.key), id.key};
  } else if (id.kind == NodeKind::album) {
    photos = life_.writing().labelled_with(id.key);
  } else if (id.kind == NodeKind::text) {
    photos = life_.writing().pictures_with(id.key);
    found.support.text = id.key;
  } else if (id.kind == NodeKind::thing) {
    found.support = {Origin::inferred,
                     sources_.photos_of_thing(id.key) | life_.writing().described_with(id.key)};
  } else if (id.kind == NodeKind::date) {
    photos = EventIndex::of(life_).begun_on(id.key);
  } else if (const auto number = number_in(id.key);
             number &&
             std::ranges::binary_search(snapshot.places(), static_cast<PlaceId>(*number))) {
    photos = snapshot.in_place(static_cast<PlaceId>(*number));
    found.label = World::get().place(static_cast<PlaceId>(*number)).name;
  }
  return photos.isEmpty() ? std::nullopt : std::optional(std::move(found));
}

const std::optional<Node>& LifeGraph::node(const NodeId& id) {
  const auto [entry, is_new] = nodes_.try_emplace(id);
  std::optional<Node>& found = entry->second;
  if (!is_new) {
    return found;
  }
  if (const auto index = person_in(id)) {
    const Person& person = life_.people().everyone[*index];
    found = {id,
             display_name(person),
             {person.name.empty() ? Origin::inferred : Origin::typed, person.seen, person.name}};
  } else if (id.kind == NodeKind::topic) {
    const auto fact = std::ranges::find_if(facts(), [&id](const StatedFact& stated) {
      return stated.subject == id.key || stated.object == id.key;
    });
    if (fact != facts().end()) {
      found = {id, id.key, {Origin::typed, {}, fact->sentence}};
    }
  } else if (id.kind == NodeKind::event) {
    if (const Event* event = event_called(id)) {
      found = episode_node(id, event->rows, event->first, event->given_title);
    }
  } else if (id.kind == NodeKind::trip) {
    const Episodes& trips = life_.story().trips;
    if (const auto trip = row_in(id) ? trips.index_of(*row_in(id)) : std::nullopt) {
      const std::vector<Row>& rows = trips.all[*trip].rows;
      found = episode_node(id, RowSet(rows.size(), rows.data()), rows.front(),
                           trips.all[*trip].given_title);
    }
  } else if (id.kind == NodeKind::photo) {
    if (const auto row = row_in(id)) {
      const PhotoWords words = sources_.words_of(*row);
      found = {id, words.file_name, {Origin::read, RowSet{*row}, words.caption}};
    }
  } else if (id.kind != NodeKind::person && id.kind != NodeKind::pet) {
    found = photo_group_node(id);
  }
  return found;
}

}  // namespace shoebox::graph
