#include "operations/commands/people/describer.h"

#include <algorithm>
#include <numeric>

#include "life/collections/hiding.h"
#include "life/people/kinship.h"
#include "life/people/naming.h"
#include "life/people/people_notes.h"
#include "operations/workspace.h"

namespace shoebox::people_commands {

Describer::Describer(Workspace& workspace)
    : catalog_(workspace.catalog()),
      snapshot_(catalog_.snapshot()),
      hidden_(hidden_rows(catalog_, *snapshot_)),
      edit_(catalog_, *snapshot_, workspace.options.viewer),
      graph_(edit_.people()),
      faces_(edit_.people().everyone.size()) {
  const Census& census = edit_.census();
  for (FaceIndex face = 0; face < census.owners.size(); ++face) {
    const auto owner = census.owners[face];
    const Row row = census.sheet.row(face);
    if (owner && !hidden_.contains(row) && edit_.people().everyone[*owner].seen.contains(row)) {
      faces_[*owner].push_back(face);
    }
  }
  // The face in a sample should be easy to pick out: best alone, and sharp.
  const auto clarity = [&](FaceIndex face) {
    const Row row = census.sheet.row(face);
    return std::pair(census.sheet.faces()[face].quality - edit_.people().face_counts[row], row);
  };
  for (FaceList& faces : faces_) {
    std::vector<std::pair<decltype(clarity(0)), FaceIndex>> ranked;
    ranked.reserve(faces.size());
    for (const FaceIndex face : faces) {
      ranked.emplace_back(clarity(face), face);
    }
    std::ranges::sort(ranked, std::greater());
    std::ranges::transform(ranked, faces.begin(), [](const auto& entry) { return entry.second; });
  }
}

RowSet Describer::photos_of(PersonIndex index) const {
  return edit_.people().everyone[index].seen - hidden_;
}

std::vector<PersonIndex> Describer::biggest_first() const {
  const Roster& roster = known().census().roster;
  const std::vector<Person>& everyone = roster.people.everyone;
  std::vector<PersonIndex> order(everyone.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<std::uint64_t> counts(everyone.size());
  std::ranges::transform(order, counts.begin(),
                         [&](PersonIndex index) { return photos_of(index).cardinality(); });
  std::erase_if(order, [&](PersonIndex index) {
    const bool is_only_in_hidden_photos = counts[index] == 0 && !everyone[index].seen.isEmpty();
    return everyone[index].handle == unknown_owner_handle ||
           (is_only_in_hidden_photos && !roster.members[index].has_notes);
  });
  std::ranges::stable_sort(order, std::greater(), [&](PersonIndex index) { return counts[index]; });
  return order;
}

bool Describer::is_usually_listed(PersonIndex index) const {
  const Member& member = edit_.census().roster.members[index];
  const bool is_passer_by = member.key.empty() && photos_of(index).cardinality() < 2;
  return !member.is_hidden && !is_passer_by;
}

Entry Describer::describe(PersonIndex index) const {
  const People& people = edit_.people();
  const Member& member = edit_.census().roster.members[index];
  Entry entry{.person = people.everyone[index],
              .index = index,
              .seen = photos_of(index),
              .is_hidden = member.is_hidden};
  if (!entry.seen.isEmpty()) {
    const Row row = faces_[index].empty() ? entry.seen.minimum()
                                          : edit_.census().sheet.row(faces_[index].front());
    entry.sample = catalog_.record(snapshot_->item(row));
  }
  const auto suggestion = std::ranges::find_if(people.relations, [&](const Relation& relation) {
    return relation.is_suggested && relation.person == people.me && relation.relative == index;
  });
  const bool may_be_related = people.me && member.has_notes;
  if (index == people.me) {
    entry.role = "me";
    entry.is_suggested = people.me_is_suggested;
  } else if (const auto found =
                 may_be_related ? kinship(graph_, *people.me, index) : std::nullopt) {
    entry.role = found->role;
  } else if (suggestion != people.relations.end()) {
    entry.role = suggestion->role;
    entry.is_suggested = true;
  }
  return entry;
}

JsonObject Describer::face_object(FaceIndex face) const {
  const StoredFace& stored = edit_.census().sheet.faces()[face];
  return JsonObject()
      .integer("photo", static_cast<std::int64_t>(stored.item))
      .reals("box", numbers_of(stored.box), 4);
}

JsonObject Describer::photo_object(Row row) const {
  return JsonObject()
      .integer("photo", static_cast<std::int64_t>(snapshot_->item(row)))
      .text_or_null("box", "");
}

JsonObject& Describer::add_face(PersonIndex index, JsonObject& object) const {
  if (!faces_[index].empty()) {
    return object.object("face", face_object(faces_[index].front()));
  }
  const RowSet seen = photos_of(index);
  return seen.isEmpty() ? object.text_or_null("face", "")
                        : object.object("face", photo_object(seen.minimum()));
}

std::vector<double> numbers_of(const Box& box) {
  return {box.left, box.top, box.width, box.height};
}

}  // namespace shoebox::people_commands
