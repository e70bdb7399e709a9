#include "operations/names_in_photos.h"

#include <algorithm>

namespace shoebox {

NamesInPhotos::NamesInPhotos(const People& people, const Snapshot& snapshot) : snapshot_(snapshot) {
  for (const Person& person : people.nameable()) {
    if (!person.name.empty() && person.kind != PersonKind::thing) {
      named_.push_back(&person);
    }
  }
}

Photo NamesInPhotos::added_to(Photo photo) const {
  const auto row = snapshot_.row_of(ItemId{photo.id});
  if (!row) {
    return photo;
  }
  std::vector<std::string> names;
  for (const Person* person : named_) {
    if (person->seen.contains(*row)) {
      names.push_back(person->name);
    }
  }
  // Those whom the files name keep their order.
  std::ranges::stable_sort(names, {}, [&photo](const std::string& name) {
    return std::ranges::find(photo.people, name) - photo.people.begin();
  });
  photo.people = std::move(names);
  return photo;
}

}  // namespace shoebox
