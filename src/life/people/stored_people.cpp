#include "life/people/stored_people.h"

#include <fmt/format.h>

#include "catalog/notes/census_cache.h"
#include "life/people/census.h"
#include "life/people/people_bytes.h"
#include "life/people/resolving.h"
#include "shoebox/error.h"

namespace shoebox {
namespace {

People without_hidden(Roster roster) {
  People people = std::move(roster.people);
  std::vector<std::optional<PersonIndex>> places(people.everyone.size());
  std::vector<Person> shown;
  for (PersonIndex index = 0; index < places.size(); ++index) {
    if (!roster.members[index].is_hidden) {
      places[index] = shown.size();
      shown.push_back(std::move(people.everyone[index]));
    }
  }
  people.everyone = std::move(shown);
  people.me = people.me ? places[*people.me] : std::nullopt;
  std::erase_if(people.relations, [&places](const Relation& relation) {
    return !places[relation.person] || !places[relation.relative];
  });
  for (Relation& relation : people.relations) {
    relation.person = *places[relation.person];
    relation.relative = *places[relation.relative];
  }
  return people;
}

}  // namespace

void view_as(People& people, const std::string& viewer) {
  if (viewer.empty()) {
    return;
  }
  const bool is_number = viewer.find_first_not_of("0123456789") == std::string::npos;
  const Resolution meant = resolve(people, {is_number ? "#" + viewer : viewer});
  if (meant.people.size() != 1) {
    throw Error(ErrorKind::bad_input,
                fmt::format("--as must name one person. {}",
                            meant.people.empty() ? meant.problem : "That fits several."));
  }
  people.me_is_viewer = people.me != meant.people.front();
  people.me_is_suggested = false;
  people.me = meant.people.front();
}

People load_people(const Catalog& catalog, const Snapshot& snapshot, const std::string& viewer) {
  std::optional<People> kept = people_from_bytes(read_kept_census(catalog), snapshot);
  People people = kept ? std::move(*kept) : without_hidden(take_census(catalog, snapshot).roster);
  const auto is_stranger = [](const Person& person) {
    return person.name.empty() && person.aliases.empty() && person.handle.starts_with('#');
  };
  const auto& everyone = people.everyone;
  people.strangers_at_end =
      std::find_if_not(everyone.rbegin(), everyone.rend(), is_stranger) - everyone.rbegin();
  view_as(people, viewer);
  return people;
}

void keep_people(const std::filesystem::path& folder) {
  const Catalog catalog(folder);
  if (people_from_bytes(read_kept_census(catalog), *catalog.snapshot())) {
    return;
  }
  keep_census(folder, [&catalog] {
    const auto snapshot = catalog.snapshot();
    return bytes_of(without_hidden(take_census(catalog, *snapshot).roster), *snapshot);
  });
}

}  // namespace shoebox
