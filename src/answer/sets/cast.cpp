#include "answer/sets/cast.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "answer/sets/finding.h"
#include "base/counting.h"
#include "life/people/kinship.h"
#include "life/people/naming.h"
#include "life/people/people_index.h"
#include "life/people/resolving.h"
#include "life/people/roles.h"
#include "query/run/people_filters.h"

namespace shoebox::answer {
namespace {

/// By the roles that they were given. Empty when those do not tell.
std::string sex_of(const People& people, PersonIndex person) {
  for (const Relation& relation : people.relations) {
    const std::vector<RoleStep> steps =
        relation.relative == person ? read_role(relation.role) : std::vector<RoleStep>{};
    for (const Role* role = steps.empty() ? nullptr : find_role(steps.back().role); role;
         role = role->broader) {
      if (role->trait == "male" || role->trait == "female") {
        return role->trait;
      }
    }
  }
  return "";
}

bool is_other_species(const People& people, PersonIndex pet, const std::string& species) {
  return std::ranges::any_of(people.relations, [&](const Relation& relation) {
    const std::vector<RoleStep> steps = read_role(relation.role);
    return relation.relative == pet && !species.empty() && !steps.empty() &&
           steps.back().role != species && steps.back().role != "pet";
  });
}

std::vector<PersonIndex> those_of_kind(const People& people, const Being& being,
                                       const std::vector<PersonIndex>& among) {
  const std::vector<PersonIndex> in_role =
      being.role.empty() ? std::vector<PersonIndex>{} : resolve(people, {"", {being.role}}).people;
  std::vector<PersonIndex> fitting;
  for (const PersonIndex index : among) {
    const PersonKind kind = people.everyone[index].kind;
    const std::string sex = being.sex.empty() ? "" : sex_of(people, index);
    const bool fits = being.role.empty()
                          ? kind == (being.is_pet ? PersonKind::pet : PersonKind::human)
                          : std::ranges::count(in_role, index) > 0;
    if (fits && (sex.empty() || sex == being.sex) &&
        !(being.is_pet && is_other_species(people, index, being.species))) {
      fitting.push_back(index);
    }
  }
  return fitting;
}

/// Moves those without a name from `people` to the count of them.
void set_unnamed_apart(const People& people, Cast& cast) {
  cast.unnamed += std::erase_if(
      cast.people, [&people](PersonIndex index) { return people.everyone[index].name.empty(); });
}

Cast cast_of_picture(Inquiry& inquiry, const Being& being) {
  if (!inquiry.picture) {
    return {.problem = "The question is about a picture. Give it with --image FILE."};
  }
  const People& people = inquiry.people();
  Cast cast{.people = inquiry.picture->people, .unnamed = inquiry.picture->strangers};
  if (being.is_pet || being.is_one) {
    cast.people = those_of_kind(people, being, cast.people);
  }
  set_unnamed_apart(people, cast);
  for (const PersonIndex index : cast.people) {
    cast.rows |= people.everyone[index].seen;
  }
  cast.problem = cast.people.empty() ? "Nobody in that picture is known by name." : "";
  return cast;
}

}  // namespace

Cast cast_of(Inquiry& inquiry, const Description& set, const Being& being,
             const std::vector<Who>& excepted) {
  if (set.pictured != Pictured::no && set.plan.as<Everything>() && !set.is_shared) {
    return cast_of_picture(inquiry, being);
  }
  Description wanted = set;
  Found found = find_set(inquiry, wanted, Focus::as_worded);
  if (found.rows.isEmpty() && std::exchange(wanted.is_with_me, false)) {
    found = find_set(inquiry, wanted, Focus::as_worded);
  }
  if (found.rows.isEmpty()) {
    return {.plan = found.plan, .problem = none_found(inquiry, found).text};
  }
  const People& people = inquiry.people();
  std::vector<Who> left_out = people_named_in(set.plan);
  left_out.insert(left_out.end(), excepted.begin(), excepted.end());
  Cast cast{.plan = found.plan};
  if (!set.is_about_photos && (set.is_about_trips || looks_at_pictures(set.plan))) {
    const bool is_whole_trip = set.is_about_trips && !set.is_about_meals;
    cast.plan = Plan(Same{is_whole_trip ? Key::occasion : Key::event, {found.plan}});
  }
  const RowSet& rows = inquiry.evaluator.whole(*cast.plan).matches;
  const auto sightings = [&](PersonIndex index) {
    return people.everyone[index].seen.and_cardinality(rows);
  };
  cast.people =
      those_of_kind(people, being, PeopleIndex::of(inquiry.evaluator.life()).seen_in(rows));
  for (const Who& who : left_out) {
    for (const PersonIndex named : resolve(people, who).people) {
      std::erase(cast.people, named);
    }
  }
  const bool may_be_me =
      set.is_about_photos && !set.is_with_me && cast.people.size() == 1 && left_out.empty();
  if (people.me && !may_be_me) {
    std::erase(cast.people, *people.me);
  }
  set_unnamed_apart(people, cast);
  std::ranges::stable_sort(cast.people, std::greater(), sightings);
  for (const PersonIndex index : cast.people) {
    cast.rows |= people.everyone[index].seen & rows;
  }
  if (cast.people.empty()) {
    cast.rows = rows;
    cast.problem = fmt::format(
        "Nobody else who fits is known by name in the {}.{}", photos_that(found.plan),
        cast.unnamed > 0 ? " Some faces there have no name yet; see: shoebox people" : "");
  }
  return cast;
}

Cast cast_of(Inquiry& inquiry, const Referent& referent) {
  if (referent.who) {
    return cast_of(inquiry, *referent.who);
  }
  Cast cast = cast_of(inquiry, referent.seen_in, referent.being);
  const bool may_be_a_stranger = cast.unnamed > 0 && cast.people.size() == 1 &&
                                 !referent.being.sex.empty() &&
                                 sex_of(inquiry.people(), cast.people.front()).empty();
  if (referent.being.is_one && (cast.people.size() > 1 || may_be_a_stranger)) {
    cast.problem =
        fmt::format("More than one person fits: {}{}.", names_of(inquiry.people(), cast.people),
                    cast.unnamed > 0 ? " and someone without a name" : "");
    cast.people.clear();
  }
  return cast;
}

Cast cast_of(Inquiry& inquiry, const Who& who) {
  Resolution resolved = resolve(inquiry.people(), who);
  Cast cast{.people = std::move(resolved.people),
            .plan = Plan(WithPerson{who}),
            .problem = std::move(resolved.problem),
            .assumption = std::move(resolved.assumption)};
  for (const PersonIndex index : cast.people) {
    cast.rows |= inquiry.people().everyone[index].seen;
  }
  return cast;
}

std::string names_of(const People& people, const std::vector<PersonIndex>& some) {
  std::string names;
  for (const PersonIndex index : some) {
    names += (names.empty() ? "" : " and ") + display_name(people.everyone[index]);
  }
  return names;
}

}  // namespace shoebox::answer
