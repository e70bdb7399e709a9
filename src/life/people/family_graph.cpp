#include "life/people/family_graph.h"

#include <algorithm>
#include <utility>

#include "life/people/naming.h"

namespace shoebox {
namespace {

/// Beyond this many in one role, nothing more is inferred, since the work grows with the cube.
constexpr std::size_t most_siblings = 50;

/// Whether "my X" means the X who is known, when there is just one. "My parent" need not.
bool is_definite(const std::string& name) {
  const Role* role = find_role(name);
  return name == "spouse" || name == "partner" || (role != nullptr && role->broader != nullptr);
}

/// A mother-in-law can only be a spouse's mother, and saying so lets more follow.
std::vector<RoleStep> spelled_out(std::vector<RoleStep> steps) {
  const Role* last = find_role(steps.back().role);
  if (last != nullptr && last->broadest().name == "parent-in-law") {
    steps.back() = {"spouse"};
    steps.push_back({last->name.substr(0, last->name.find('-'))});
  }
  return steps;
}

}  // namespace

FamilyGraph::FamilyGraph(const People& people)
    : people_(&people), next_node_(people.everyone.size()) {
  std::multimap<std::size_t, std::pair<const Relation*, std::vector<RoleStep>>> by_length;
  for (const Relation& relation : people.relations) {
    const std::vector<RoleStep> steps = read_role(relation.role);
    if (!relation.is_suggested && !steps.empty()) {
      const std::vector<RoleStep> path = spelled_out(steps);
      by_length.insert({path.size(), {&relation, path}});
    }
  }
  // Short ones first, since the brother must be known before his dog is placed.
  std::size_t length = 1;
  for (const auto& [steps, stated] : by_length) {
    if (std::exchange(length, steps) != steps) {
      close();
    }
    state(stated.first->person, stated.second, stated.first->relative);
  }
  close();
}

void FamilyGraph::state(Node from, std::vector<RoleStep> steps, Node to) {
  const std::string last = steps.back().role;
  steps.pop_back();
  Nodes reached{from};
  for (const RoleStep& step : steps) {
    Nodes next;
    for (const Node node : reached) {
      next.merge(go_between(node, step));
    }
    reached = std::move(next);
  }
  const bool is_unusual_pet =
      people_->everyone[to].kind == PersonKind::pet && find_role(last) == nullptr;
  for (const Node node : reached) {
    link(node, last, to);
    if (is_unusual_pet) {
      link(node, "pet", to);
    }
  }
}

FamilyGraph::Nodes FamilyGraph::go_between(Node from, const RoleStep& step) {
  Nodes known = follow(from, step.role);
  if (step.is_plural ? !known.empty() : known.size() == 1 && is_definite(step.role)) {
    return known;
  }
  link(from, step.role, next_node_);
  return {next_node_++};
}

bool FamilyGraph::link(Node from, const std::string& role, Node to) {
  if (from == to || !links_[from][role].insert(to).second) {
    return false;
  }
  if (const Role* known = find_role(role)) {
    if (!known->trait.empty() && !known->is_by_age()) {
      traits_.emplace(to, known->trait);
    }
    if (known->broader != nullptr) {
      link(from, known->broader->name, to);
    }
    if (!known->inverse.empty()) {
      link(to, known->inverse, from);
    }
  }
  return true;
}

void FamilyGraph::add(std::span<const Link> links) {
  for (const Link& added : links) {
    link(added.from, added.role, added.to);
  }
  close();
}

std::vector<FamilyGraph::Link> FamilyGraph::consequences(Node from) const {
  std::vector<Link> found;
  const auto find = [&](const std::string& role, Node via, const std::string& then) {
    const Nodes& reached = linked(via, then);
    if (reached.size() > most_siblings) {
      return;
    }
    for (const Node to : reached) {
      if (!linked(from, role).contains(to)) {
        found.push_back({from, role, to});
      }
    }
  };
  if (linked(from, "sibling").size() > most_siblings) {
    return found;
  }
  for (const Node parent : linked(from, "parent")) {
    find("sibling", parent, "child");
  }
  for (const Role& role : all_roles()) {
    if (role.shared_with.empty()) {
      continue;
    }
    for (const Node sharer : linked(from, role.shared_with)) {
      find(role.name, sharer, role.name);
    }
  }
  return found;
}

void FamilyGraph::close() {
  for (bool has_grown = true; has_grown;) {
    std::vector<Link> found;
    for (const auto& [node, links] : links_) {
      std::ranges::move(consequences(node), std::back_inserter(found));
    }
    has_grown = false;
    for (const Link& added : found) {
      has_grown |= link(added.from, added.role, added.to);
    }
  }
}

const std::map<std::string, FamilyGraph::Nodes>& FamilyGraph::links_of(Node from) const {
  static const std::map<std::string, Nodes> none;
  const auto found = links_.find(from);
  return found == links_.end() ? none : found->second;
}

const FamilyGraph::Nodes& FamilyGraph::linked(Node from, const std::string& role) const {
  static const Nodes nobody;
  const auto& links = links_of(from);
  const auto found = links.find(role);
  return found == links.end() ? nobody : found->second;
}

bool FamilyGraph::are_linked(Node first, Node second) const {
  return std::ranges::any_of(links_of(first),
                             [second](const auto& links) { return links.second.contains(second); });
}

bool FamilyGraph::fits(Node from, const Role& role, Node to) const {
  if (role.is_by_age()) {
    const bool wants_elder = role.trait == "elder";
    if (is_person(from) && is_person(to)) {
      const auto own = people_->everyone[from].born;
      const auto other = people_->everyone[to].born;
      if (own && other && own != other) {
        return (other < own) == wants_elder;
      }
    }
    const std::string opposite = (wants_elder ? "younger-" : "elder-") + role.broader->name;
    return !linked(from, opposite).contains(to);
  }
  if (overlooks_unknown_sex_ && (role.trait == "female" || role.trait == "male")) {
    return !traits_.contains({to, role.trait == "male" ? "female" : "male"});
  }
  return traits_.contains({to, role.trait});
}

FamilyGraph::Nodes FamilyGraph::kin_of(Node from) const {
  Nodes kin{from};
  for (std::vector<Node> open{from}; !open.empty();) {
    const Node node = open.back();
    open.pop_back();
    for (const auto& [name, relatives] : links_of(node)) {
      if (const Role* role = find_role(name); role != nullptr && role->is_kin) {
        std::ranges::copy_if(relatives, std::back_inserter(open),
                             [&kin](Node relative) { return kin.insert(relative).second; });
      }
    }
  }
  return kin;
}

FamilyGraph::Nodes FamilyGraph::follow(Node from, const std::string& name) const {
  Nodes reached = name == "family" ? kin_of(from) : linked(from, name);
  if (const Role* role = find_role(name)) {
    if (!role->trait.empty()) {
      std::ranges::copy_if(follow(from, role->broader->name), std::inserter(reached, reached.end()),
                           [&](Node to) { return fits(from, *role, to); });
    }
    for (const RolePath& path : role->paths) {
      reached.merge(follow(from, path));
    }
  }
  reached.erase(from);
  return reached;
}

FamilyGraph::Nodes FamilyGraph::follow(Node from, std::span<const std::string> path) const {
  Nodes reached{from};
  for (const std::string& role : path) {
    Nodes next;
    for (const Node node : reached) {
      next.merge(follow(node, role));
    }
    reached = std::move(next);
  }
  return reached;
}

std::vector<FamilyGraph::Link> FamilyGraph::usual_links() const {
  std::vector<Link> usual;
  for (const auto& [child, links] : links_) {
    const Nodes& parents = linked(child, "parent");
    if (parents.size() == 1) {
      const Nodes& spouses = linked(*parents.begin(), "spouse");
      if (spouses.size() == 1 && !are_linked(child, *spouses.begin())) {
        usual.push_back({child, "parent", *spouses.begin()});
      }
    } else if (parents.size() == 2) {
      const Node first = *parents.begin();
      const Node second = *parents.rbegin();
      if (follow(first, "partner").empty() && follow(second, "partner").empty() &&
          !are_linked(first, second) && !are_linked(second, first)) {
        usual.push_back({first, "spouse", second});
      }
    }
  }
  return usual;
}

/// The last links that would make `to` the `role` of `from`. None when a known path does already.
std::vector<FamilyGraph::Link> FamilyGraph::explanations(Node from, const Role& role,
                                                         Node to) const {
  std::vector<Link> links;
  for (const RolePath& path : role.paths) {
    if (follow(from, path).contains(to)) {
      return {};
    }
    for (const Node via : follow(from, std::span(path).first(path.size() - 1))) {
      const bool is_taken = path.back() == "spouse" && !linked(via, "spouse").empty();
      if (via != from && !is_taken && !are_linked(via, to)) {
        links.push_back({via, path.back(), to});
      }
    }
  }
  // Where family names tell the sides apart, they rule the others out.
  const auto shares_name = [this](const Link& link) {
    return is_person(link.from) && is_person(link.to) &&
           share_family_name(people_->everyone[link.from], people_->everyone[link.to]);
  };
  if (std::ranges::any_of(links, shares_name)) {
    std::erase_if(links, std::not_fn(shares_name));
  }
  return links;
}

std::vector<FamilyGraph::Link> FamilyGraph::possible_links() const {
  std::vector<Link> possible;
  for (const auto& [from, links] : links_) {
    for (const Role& role : all_roles()) {
      for (const Node to : role.paths.empty() ? Nodes{} : linked(from, role.name)) {
        std::ranges::move(explanations(from, role, to), std::back_inserter(possible));
      }
    }
    for (const Node pet : linked(from, "pet")) {
      for (const Node partner : follow(from, "partner")) {
        possible.push_back({partner, "pet", pet});
      }
    }
  }
  return possible;
}

}  // namespace shoebox
