#include "life/people/people_index.h"

#include <numeric>

#include "catalog/row_sets.h"

namespace shoebox {

PeopleIndex::PeopleIndex(Life& life) : starts_(life.snapshot().row_limit() + 1) {
  const std::vector<Person>& everyone = life.people().everyone;
  by_handle_.reserve(everyone.size());
  for (const Person& person : everyone) {
    by_handle_.emplace(person.handle, &person - everyone.data());
    for_each_row(person.seen, [this](Row row) { ++starts_[row]; });
  }
  // Each row's entry begins at its end, and moves back as the row is filled.
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  seen_.resize(starts_.back());
  for (PersonIndex index = 0; index < everyone.size(); ++index) {
    for_each_row(everyone[index].seen, [&](Row row) { seen_[--starts_[row]] = index; });
  }
}

std::vector<PersonIndex> PeopleIndex::seen_in(const RowSet& rows) const {
  roaring::Roaring people;
  for_each_row(rows, [&](Row row) {
    people.addMany(starts_[row + 1] - starts_[row], seen_.data() + starts_[row]);
  });
  return {people.begin(), people.end()};
}

std::optional<PersonIndex> PeopleIndex::with_handle(std::string_view handle) const {
  const auto found = by_handle_.find(handle);
  return found == by_handle_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace shoebox
