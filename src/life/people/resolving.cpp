#include "life/people/resolving.h"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "life/people/family_graph.h"
#include "life/people/naming.h"
#include "world/folding.h"

namespace shoebox {
namespace {

using Nodes = FamilyGraph::Nodes;

std::vector<std::string> names_at(const People& people, const auto& indices) {
  std::vector<std::string> names;
  names.reserve(indices.size());
  for (const PersonIndex index : indices) {
    names.push_back(display_name(people.everyone[index]));
  }
  return names;
}

std::string unknown_name_problem(const People& people, const std::string& name) {
  const std::vector<std::string> similar = similar_names(people, name);
  return fmt::format("Nobody in this library is called \"{}\". {}", name,
                     similar.empty() ? "To see and name who is there, run: shoebox people"
                                     : fmt::format("Did you mean {}?", listed(similar, "or")));
}

std::string ambiguous_name_problem(const People& people, const std::string& name,
                                   const std::vector<PersonIndex>& fitting) {
  std::vector<std::string> choices;
  for (const PersonIndex index : fitting) {
    const Person& person = people.everyone[index];
    choices.push_back(fmt::format("{} ({})", person.name, person.handle));
  }
  return fmt::format("\"{}\" could be {}. Say which one.", name, listed(choices, "or"));
}

std::string unknown_role_problem(const std::string& whose, const std::vector<RoleStep>& steps) {
  const std::string cause = fmt::format("Nobody is known as {} {}.", whose, role_phrase(steps));
  for (const RoleStep& step : steps) {
    if (const auto similar = find_role(step.role) ? std::nullopt : similar_role(step.role)) {
      return fmt::format("{} Did you mean {}?", cause, *similar);
    }
  }
  return cause + " To say who is, run: shoebox people role NAME ROLE";
}

/// Those whose very name is the role: other programs' tags are often "Mum" or "Grandpa".
std::vector<PersonIndex> called_by_role(const People& people, const std::vector<RoleStep>& steps) {
  std::vector<PersonIndex> called;
  for (PersonIndex index = 0; index < people.nameable().size(); ++index) {
    const Person& person = people.everyone[index];
    const auto is_role = [&steps](const std::string& name) {
      return std::ranges::equal(read_role(name), steps, {}, &RoleStep::role, &RoleStep::role);
    };
    if ((!person.name.empty() && is_role(person.name)) ||
        std::ranges::any_of(person.aliases, is_role)) {
      called.push_back(index);
    }
  }
  return called;
}

Nodes people_reached(const FamilyGraph& graph, PersonIndex start, const RolePath& path) {
  Nodes reached = graph.follow(start, path);
  std::erase_if(reached, [&](auto node) { return node == start || !graph.is_person(node); });
  return reached;
}

/// Assumes more, a step at a time, until someone fits.
Nodes people_assumed(const People& people, FamilyGraph graph, PersonIndex start,
                     const RolePath& path) {
  constexpr std::size_t most_tries = 200;
  graph.add(graph.usual_links());
  Nodes reached = people_reached(graph, start, path);
  if (reached.empty()) {
    graph.overlook_unknown_sex();
    reached = people_reached(graph, start, path);
  }
  if (!reached.empty()) {
    return reached;
  }
  std::vector<FamilyGraph::Link> possible = graph.possible_links();
  possible.resize(std::min(possible.size(), most_tries));
  for (const Relation& relation : people.relations) {
    if (relation.is_suggested) {
      possible.push_back({relation.person, relation.role, relation.relative});
    }
  }
  for (const FamilyGraph::Link& link : possible) {
    FamilyGraph supposed = graph;
    supposed.add({&link, 1});
    reached.merge(people_reached(supposed, start, path));
  }
  return reached;
}

/// An open role that no relation mentions. Questions try many ordinary words as roles.
bool is_unheard_of(const People& people, const RoleStep& step) {
  return step.role != "family" && find_role(step.role) == nullptr &&
         std::ranges::none_of(people.relations, [&](const Relation& relation) {
           return relation.role == step.role ||
                  std::ranges::count(read_role(relation.role), step.role, &RoleStep::role) > 0;
         });
}

Resolution follow_roles(const People& people, PersonIndex start, const std::string& whose,
                        const std::vector<RoleStep>& steps) {
  if (std::ranges::any_of(steps, std::bind_front(is_unheard_of, std::cref(people)))) {
    return {.problem = unknown_role_problem(whose, steps)};
  }
  RolePath path;
  std::ranges::transform(steps, std::back_inserter(path), &RoleStep::role);
  const FamilyGraph graph(people);
  const Nodes certain = people_reached(graph, start, path);
  Nodes reached = people_assumed(people, graph, start, path);
  if (reached.empty()) {
    return {.problem = unknown_role_problem(whose, steps)};
  }
  Resolution resolution{.people = {reached.begin(), reached.end()}};
  std::erase_if(reached, [&certain](auto node) { return certain.contains(node); });
  if (!reached.empty()) {
    resolution.assumption = fmt::format(
        "Took {} for {} {}, which is likely but was never stated. To settle it, run: shoebox "
        "people role NAME ROLE --of NAME",
        listed(names_at(people, reached)), whose, role_phrase(steps));
  }
  return resolution;
}

Resolution resolve_from_me(const People& people, const std::vector<RoleStep>& steps) {
  Resolution resolution{.problem = "It is not known yet who you are. Run: shoebox people me NAME"};
  // Roles can be given to "me" before anyone is.
  if (people.me && (!steps.empty() || people.everyone[*people.me].handle != unknown_owner_handle)) {
    resolution = steps.empty() ? Resolution{.people = {*people.me}}
                               : follow_roles(people, *people.me, "your", steps);
  }
  if (people.me && people.me_is_suggested && steps.empty()) {
    resolution.assumption = fmt::format(
        "Took {} for you, going by the photos. To settle it, run: shoebox people me NAME",
        display_name(people.everyone[*people.me]));
  }
  const bool is_certain = resolution.problem.empty() && resolution.assumption.empty();
  if (!is_certain && !steps.empty() && !people.me_is_viewer) {
    if (auto called = called_by_role(people, steps); !called.empty()) {
      return {.people = std::move(called)};
    }
  }
  return resolution;
}

}  // namespace

Resolution resolve(const People& people, const Who& who) {
  const std::vector<PersonIndex> called = people_called(people, who.name);
  const bool name_is_role = called.empty() && is_known_role(who.name);
  std::vector<RoleStep> steps = name_is_role ? read_role(who.name) : std::vector<RoleStep>{};
  for (const std::string& role : who.roles) {
    const std::vector<RoleStep> more = read_role(role);
    if (more.empty() || steps.size() + more.size() > most_role_steps) {
      return {.problem =
                  fmt::format("A relation must have 1 to {} steps, as \"brother's dog\" has 2.",
                              most_role_steps)};
    }
    steps.insert(steps.end(), more.begin(), more.end());
  }
  if (who.name.empty() || name_is_role || (called.empty() && name_key(who.name) == "me")) {
    return resolve_from_me(people, steps);
  }
  if (called.size() != 1) {
    return {.problem = called.empty() ? unknown_name_problem(people, who.name)
                                      : ambiguous_name_problem(people, who.name, called)};
  }
  if (steps.empty()) {
    return {.people = {called.front()}};
  }
  return follow_roles(people, called[0], display_name(people.everyone[called[0]]) + "'s", steps);
}

}  // namespace shoebox
