// What a page shows while people are being named and checked.
#include <algorithm>

#include <fmt/format.h>

#include "base/counting.h"
#include "life/people/naming.h"
#include "life/people/role_vocabulary.h"
#include "operations/commands/browsing/grid.h"
#include "operations/commands/people/describer.h"
#include "operations/commands/people/parts.h"
#include "operations/workspace.h"

namespace shoebox::people_commands {
namespace {

constexpr std::size_t usual_faces = 60;
constexpr std::size_t usual_suggestions = 20;
constexpr std::size_t faces_compared = 16;
/// The biggest nameless groups. Smaller ones get their turn as these are named.
constexpr std::size_t most_groups_compared = 500;

Outcome list_faces(Workspace& workspace, const Arguments& arguments, Reply& reply) {
  const Page page(arguments, usual_faces);
  const Describer& describer = Describer::of(workspace);
  const PersonIndex index = describer.known().find(*arguments.text("WHO"));
  const FaceList& faces = describer.faces_of(index);
  RowSet faceless = describer.photos_of(index);
  for (const FaceIndex face : faces) {
    faceless.remove(describer.known().census().sheet.row(face));
  }
  const std::size_t total = faces.size() + faceless.cardinality();
  std::vector<JsonObject> objects;
  for (std::size_t place = page.offset; place < total && objects.size() < page.limit; ++place) {
    Row row = 0;
    const bool is_faceless = place >= faces.size() && faceless.select(place - faces.size(), &row);
    objects.push_back(is_faceless ? describer.photo_object(row)
                                  : describer.face_object(faces[place]));
  }
  reply.add(JsonObject()
                .text("handle", describer.known().people().everyone[index].handle)
                .integer("total", total)
                .objects("faces", objects),
            {});
  return Outcome::done;
}

struct Looks {
  PersonIndex person = 0;
  MeanFace face;
};

/// Of those with a face to show, the most often seen first.
std::vector<Looks> looks_of(const Describer& describer, bool are_named, std::size_t most) {
  const Census& census = describer.known().census();
  std::vector<Looks> all;
  for (PersonIndex index = 0; index < census.roster.members.size(); ++index) {
    if (!census.roster.members[index].is_hidden && !describer.faces_of(index).empty() &&
        census.roster.people.everyone[index].name.empty() != are_named) {
      all.push_back({index});
    }
  }
  std::ranges::stable_sort(all, std::greater(), [&](const Looks& looks) {
    return describer.faces_of(looks.person).size();
  });
  all.resize(std::min(all.size(), most));
  for (Looks& looks : all) {
    looks.face =
        census.sheet.mean(census.sheet.sample(describer.faces_of(looks.person), faces_compared));
  }
  return all;
}

/// Nobody is in a photo twice, nor in one that the user says they are not in. Nor are faces that
/// the user has split off offered back.
bool may_be_one(const Describer& describer, PersonIndex named, PersonIndex nameless) {
  const Roster& roster = describer.known().census().roster;
  const RowSet& seen = roster.people.everyone[nameless].seen;
  return roster.members[nameless].confirmed.empty() &&
         !seen.intersect(roster.people.everyone[named].seen) &&
         std::ranges::none_of(roster.members[named].rejected, [&](const Appearance& rejected) {
           const auto row = describer.snapshot().row_of(rejected.item);
           return row && seen.contains(*row);
         });
}

Outcome suggest_names(Workspace& workspace, const Arguments& arguments, Reply& reply) {
  const Page page(arguments, usual_suggestions);
  const Describer& describer = Describer::of(workspace);
  const std::vector<Person>& everyone = describer.known().people().everyone;
  const std::vector<Looks> named = looks_of(describer, true, SIZE_MAX);
  std::vector<JsonObject> objects;
  std::vector<std::string> lines;
  for (const Looks& group : looks_of(describer, false, named.empty() ? 0 : most_groups_compared)) {
    float likeness = describer.known().census().sheet.model().value().perhaps_same_person();
    std::optional<PersonIndex> likeliest;
    for (const Looks& known : named) {
      const float cosine = known.face.cosine(group.face);
      if (cosine >= likeness && may_be_one(describer, known.person, group.person)) {
        likeness = cosine;
        likeliest = known.person;
      }
    }
    if (!likeliest || objects.size() == page.limit) {
      continue;
    }
    const Person& like = everyone[*likeliest];
    const std::string& handle = everyone[group.person].handle;
    const std::uint64_t count = describer.photos_of(group.person).cardinality();
    JsonObject other;
    describer.add_face(*likeliest, other.text("handle", like.handle).text("name", like.name));
    describer.add_face(group.person, objects.emplace_back().text("handle", handle))
        .integer("count", count)
        .object("like", other);
    lines.push_back(
        fmt::format("{}, in {}, may be {}", handle, counted(count, "photo"), like.name));
  }
  reply.add(JsonObject().objects("suggestions", objects), lines);
  reply.remark(objects.empty() ? "No nameless face is like anyone who has a name."
                               : "To confirm one: shoebox people merge NAME NUMBER");
  return Outcome::done;
}

Outcome list_roles(Workspace& /*workspace*/, const Arguments& /*arguments*/, Reply& reply) {
  std::vector<JsonObject> objects;
  std::vector<std::string> lines;
  for (const Role& role : all_roles()) {
    const std::string chinese = chinese_for_role(role.name);
    objects.push_back(JsonObject()
                          .text("role", role.name)
                          .text_or_null("chinese", chinese)
                          .flag("kin", role.is_kin));
    lines.push_back(fmt::format("{:<24}{}", role.name, chinese));
  }
  reply.add(JsonObject().objects("roles", objects), lines);
  return Outcome::done;
}

Outcome list_faces_in(Workspace& workspace, const Arguments& arguments, Reply& reply) {
  const ItemId item = workspace.item_named(*arguments.text("PHOTO"));
  std::vector<JsonObject> objects;
  if (!read_faces(workspace.catalog(), item).empty()) {
    const Census& census = Describer::of(workspace).known().census();
    for (const FaceIndex face : census.sheet.in_item(item)) {
      const auto owner = census.owners[face];
      const bool is_shown = owner && !census.roster.members[*owner].is_hidden;
      const Person* person = is_shown ? &census.roster.people.everyone[*owner] : nullptr;
      objects.push_back(JsonObject()
                            .reals("box", numbers_of(census.sheet.faces()[face].box), 4)
                            .text_or_null("handle", person ? person->handle : "")
                            .text_or_null("name", person ? person->name : ""));
    }
  }
  reply.add(JsonObject().objects("faces", objects), {});
  return Outcome::done;
}

}  // namespace

std::vector<Operation> reviews() {
  return {{.name = "people suggestions",
           .summary = "List nameless faces that look like someone who has a name",
           .parameters = {limit_parameter(std::to_string(usual_suggestions))},
           .run = suggest_names,
           .examples = {"shoebox people suggestions"}},
          {.name = "people roles",
           .summary = "List the roles that Shoebox can reason about",
           .run = list_roles},
          {.name = "people faces",
           .summary = "Give someone's faces, the clearest first",
           .parameters = {{"WHO", "A name, a handle or a role", ParameterKind::text, true},
                          offset_parameter(),
                          limit_parameter(std::to_string(usual_faces))},
           .run = list_faces,
           .offered = Offered::programs_only},
          {.name = "people in",
           .summary = "Give the faces in a photo from left to right, and whose they are",
           .parameters = {{"PHOTO", "An id", ParameterKind::text, true}},
           .run = list_faces_in,
           .offered = Offered::programs_only}};
}

}  // namespace shoebox::people_commands
