#include "query/run/people_filters.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "catalog/row_sets.h"
#include "life/people/resolving.h"
#include "life/story/story.h"
#include "query/plan/wording.h"
#include "query/run/indexes/chronology.h"

namespace shoebox {
namespace {

RowSet events_around(const Episodes& events, const RowSet& rows, const RowSet& all) {
  std::vector<std::uint8_t> is_attended(events.all.size());
  for_each_row(rows, [&](Row row) {
    if (const auto index = events.index_of(row)) {
      is_attended[*index] = 1;
    }
  });
  return rows_where(all, [&](Row row) {
    const auto index = events.index_of(row);
    return index && is_attended[*index] != 0;
  });
}

int faces_in(const People& people, Row row) {
  return row < people.face_counts.size() ? people.face_counts[row] : 0;
}

bool is_at_age(const Aged& aged, Day born, Day day) {
  const auto birth = civil(born);
  const auto date = civil(day);
  // For 29 February, this runs on to 1 March in most years.
  const Day birthday{date.year() / birth.month() / birth.day()};
  const int age = (date.year() - birth.year()).count() - (day < birthday ? 1 : 0);
  return aged.years.holds(age) && (!aged.is_birthday || day == birthday);
}

std::vector<Day> birth_dates(const People& people, const Who& who) {
  std::vector<Day> dates;
  for (const PersonIndex index : resolve(people, who).people) {
    if (const auto born = people.everyone[index].born) {
      dates.push_back(*born);
    }
  }
  return dates;
}

}  // namespace

Selection select_with_person(Life& life, const WithPerson& with) {
  const People& people = life.people();
  const std::vector<PersonIndex> meant = resolve(people, with.who).people;
  const RowSet& all = life.snapshot().all();
  const auto perhaps_around = [&](const RowSet& seen) {
    return seen | events_around(life.story().events, seen, all);
  };
  Selection selection;
  if (with.needs_everyone && !meant.empty()) {
    selection = {.matches = all, .doubtful = all};
  }
  for (const PersonIndex index : meant) {
    const Person& person = people.everyone[index];
    if (with.needs_everyone) {
      selection.matches &= person.seen;
      selection.doubtful &= person.perhaps_seen | perhaps_around(person.seen);
    } else {
      selection.matches |= person.seen;
      selection.doubtful |= person.perhaps_seen;
    }
  }
  if (!with.needs_everyone && !meant.empty()) {
    selection.doubtful |= perhaps_around(selection.matches);
  }
  selection.doubtful -= selection.matches;
  return selection;
}

Selection select_only_people(Life& life, const OnlyPeople& only) {
  const People& people = life.people();
  std::set<PersonIndex> wanted;
  for (const Who& who : only.people) {
    const std::vector<PersonIndex> meant = resolve(people, who).people;
    if (meant.empty()) {
      return {};
    }
    wanted.insert(meant.begin(), meant.end());
  }
  RowSet with_all = life.snapshot().all();
  int humans = 0;
  for (const PersonIndex index : wanted) {
    with_all &= people.everyone[index].seen;
    humans += people.everyone[index].kind == PersonKind::human ? 1 : 0;
  }
  return {rows_where(with_all, [&](Row row) { return faces_in(people, row) <= humans; })};
}

Selection select_by_faces(Life& life, const FaceCount& count) {
  const People& people = life.people();
  return {rows_where(life.snapshot().all(),
                     [&](Row row) { return count.faces.holds(faces_in(people, row)); })};
}

Selection select_by_age(Life& life, const Aged& aged) {
  const Chronology& chronology = Chronology::of(life);
  RowSet rows;
  for (const Day born : birth_dates(life.people(), aged.who)) {
    rows |= chronology.on_days([&](Day day) { return is_at_age(aged, born, day); });
  }
  return {rows & chronology.dated(), rows - chronology.dated()};
}

std::vector<Who> people_named_in(const Plan& plan) {
  std::vector<Who> named;
  for (const Plan* condition : conditions_within(plan)) {
    if (const auto* with = condition->as<WithPerson>()) {
      named.push_back(with->who);
    } else if (const auto* aged = condition->as<Aged>()) {
      named.push_back(aged->who);
    } else if (const auto* only = condition->as<OnlyPeople>()) {
      std::ranges::copy(only->people, std::back_inserter(named));
    }
  }
  return named;
}

std::vector<std::string> unknown_people_in(Life& life, const Plan& plan) {
  std::vector<std::string> problems;
  for (const Who& who : people_named_in(plan)) {
    const Resolution meant = resolve(life.people(), who);
    if (meant.people.empty() && std::ranges::count(problems, meant.problem) == 0) {
      problems.push_back(meant.problem);
    }
  }
  for (const Plan* condition : conditions_within(plan)) {
    const auto* aged = condition->as<Aged>();
    if (problems.empty() && aged && birth_dates(life.people(), aged->who).empty()) {
      problems.push_back(
          fmt::format("No birth date is known for {}. Add it with: shoebox people born NAME DATE",
                      describe(aged->who)));
    }
  }
  return problems;
}

}  // namespace shoebox
