#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/counting.h"
#include "base/utf8.h"
#include "catalog/read/stacks.h"
#include "catalog/row_sets.h"
#include "life/people/census.h"
#include "life/people/naming.h"
#include "life/traits.h"
#include "life/writing.h"
#include "operations/asking/stored_graph.h"
#include "operations/commands/synth/parts.h"
#include "operations/searching.h"

namespace shoebox::bench::synth {
namespace {

using Someone = PrivacyChoices::Someone;

PrivacyChoices stored_choices(const Catalog& catalog) {
  return choices_in(read_notes(catalog, left_out_topic));
}

/// Empty unless the name is that of exactly one person, who has a name.
std::optional<Someone> someone_called(const People& people, const std::string& name) {
  const std::vector<PersonIndex> called = people_called(people, name);
  if (called.size() != 1 || people.everyone[called.front()].name.empty()) {
    return std::nullopt;
  }
  return Someone{people.everyone[called.front()].handle, people.everyone[called.front()].name};
}

void check_name(const std::string& name) {
  if (!is_fit_wording(name) || note_of_words(name).key.detail.empty()) {
    throw Error(ErrorKind::bad_input, "A name must be one line with a letter or a digit in it.");
  }
}

/// The choice about someone, who may have been renamed or merged into another since. Null when
/// there is none; of several, one that takes their photos too.
const Someone* choice_about(const shoebox::Person& person, const PrivacyChoices& choices) {
  const Someone* found = nullptr;
  for (const Someone& someone : choices.people) {
    const bool is_them = someone.handle == person.handle || someone.name == person.name ||
                         std::ranges::count(person.aliases, someone.name) > 0;
    if (is_them && (found == nullptr || someone.with_photos)) {
      found = &someone;
    }
  }
  return found;
}

/// Those who are hidden go without their names, and without their photos if that was chosen before.
Censor censor_of_people(const Catalog& catalog, const Snapshot& snapshot,
                        const PrivacyChoices& choices) {
  const Roster roster = take_census(catalog, snapshot).roster;
  std::vector<const shoebox::Person*> kept;
  std::vector<const shoebox::Person*> left_out;
  Censor censor;
  for (PersonIndex index = 0; index < roster.members.size(); ++index) {
    const shoebox::Person& person = roster.people.everyone[index];
    const Someone* choice = choice_about(person, choices);
    (choice != nullptr || roster.members[index].is_hidden ? left_out : kept).push_back(&person);
    if (choice != nullptr && choice->with_photos) {
      censor.photos |= person.seen | person.perhaps_seen;
    }
  }
  for (const shoebox::Person* person : left_out) {
    censor.leave_out(*person, kept);
    censor.showing_left_out |= person->seen | person->perhaps_seen;
  }
  return censor;
}

/// A smaller copy of a photo tells as much as the photo.
void add_copies(std::set<ItemId>& items, const Catalog& catalog) {
  const auto stacks = read_originals(catalog);
  for (std::size_t before = 0; std::exchange(before, items.size()) != items.size();) {
    for (const auto& [copy, original] : stacks) {
      if (items.contains(copy) || items.contains(original)) {
        items.insert({copy, original});
      }
    }
  }
}

/// Adds the erasure of whatever was chosen about a name. False when nothing was.
bool forget_name(Edit& edit, const PrivacyChoices& choices, const People& people,
                 const std::string& name) {
  const std::size_t before = edit.erased.size();
  const std::optional<Someone> person = someone_called(people, name);
  for (const Someone& chosen : choices.people) {
    if (chosen.name == name ||
        (person && choice_about(people.everyone[people_called(people, name).front()],
                                {.people = {chosen}}) != nullptr)) {
      edit.erased.push_back(note_of(chosen).key);
    }
  }
  for (const std::string& words : choices.words) {
    if (note_of_words(words).key == note_of_words(name).key) {
      edit.erased.push_back(note_of_words(words).key);
    }
  }
  return edit.erased.size() > before;
}

std::string summary_of(std::string_view verb, std::size_t photos, std::size_t names) {
  std::vector<std::string> parts;
  if (photos > 0 || names == 0) {
    parts.push_back(counted(photos, "photo"));
  }
  if (names > 0) {
    parts.push_back(counted(names, "name"));
  }
  return fmt::format("{} {}", verb, listed(parts));
}

}  // namespace

Censor censor_of(const Catalog& catalog, Life& life, const std::vector<std::string>& more_names,
                 const std::vector<ItemId>& more_photos) {
  const People& people = life.people();
  PrivacyChoices choices = stored_choices(catalog);
  for (const std::string& name : more_names) {
    check_name(name);
    if (const auto someone = someone_called(people, name)) {
      choices.people.push_back(*someone);
    }
    choices.words.push_back(name);
  }
  Censor censor = censor_of_people(catalog, life.snapshot(), choices);
  for (const Someone& someone : choices.people) {
    censor.leave_out_words(someone.name);
  }
  for (const std::string& words : choices.words) {
    censor.leave_out_words(words);
  }
  for (const std::string& name : censor.names()) {
    censor.photos |= life.writing().pictures_with(name);
  }

  const Snapshot& snapshot = life.snapshot();
  std::set<ItemId> items(choices.photos.begin(), choices.photos.end());
  items.insert(more_photos.begin(), more_photos.end());
  for (const Row row : censor.photos & snapshot.all()) {
    items.insert(snapshot.item(row));
  }
  const auto with_hidden = catalog.snapshot();
  for (const Row row : with_hidden->all()) {
    if (!snapshot.row_of(with_hidden->item(row))) {
      items.insert(with_hidden->item(row));
    }
  }
  add_copies(items, catalog);
  censor.photos = rows_of_items(snapshot, items);
  return censor;
}

Outcome show_privacy(Workspace& workspace, const Arguments& /*arguments*/, Reply& reply) {
  Life& life = workspace.life();
  const Snapshot& snapshot = life.snapshot();
  const PrivacyChoices choices = stored_choices(workspace.catalog());
  const Censor censor = censor_of(workspace.catalog(), life, {}, {});

  std::vector<std::string> lines;
  std::vector<JsonObject> people;
  for (const shoebox::Person& person : life.people().everyone) {
    if (person.name.empty()) {
      continue;
    }
    const Someone* choice = choice_about(person, choices);
    const char* left_out = choice == nullptr ? "nothing" : "name";
    left_out = choice != nullptr && choice->with_photos ? "name and photos" : left_out;
    people.push_back(JsonObject()
                         .text("handle", person.handle)
                         .text("name", person.name)
                         .integer("count", person.seen.cardinality())
                         .text("left_out", left_out));
    lines.push_back(fmt::format("{}, in {}: {} left out", person.name,
                                counted(person.seen.cardinality(), "photo"), left_out));
  }
  if (!choices.words.empty()) {
    lines.push_back("Other names left out: " + listed(choices.words));
  }
  const RowSet chosen = rows_of_items(snapshot, choices.photos);
  RowSet with_text = life.writing().with_text();
  if (const auto& by_kind = life.traits().by_kind; by_kind.contains(MediaKind::screenshot)) {
    with_text |= by_kind.at(MediaKind::screenshot);
  }
  with_text = (with_text & snapshot.all()) - censor.photos;
  lines.push_back(fmt::format("Left out: {} of {}, besides hidden ones and videos.",
                              with_commas(censor.photos.cardinality()),
                              counted(snapshot.all().cardinality(), "photo")));
  for (const auto& [label, rows] : {std::pair("Chosen one by one", &chosen),
                                    std::pair<const char*, const RowSet*>(
                                        "Exported, with text that is worth a look", &with_text)}) {
    if (!rows->isEmpty()) {
      lines.push_back(fmt::format("{}: {}", label, fmt::join(ids_of(snapshot, *rows), " ")));
    }
  }
  reply.add(JsonObject()
                .objects("people", people)
                .texts("names", choices.words)
                .integer("total", snapshot.all().cardinality())
                .integer("left_out_count", censor.photos.cardinality())
                .integers("chosen", ids_of(snapshot, chosen))
                .integers("with_text", ids_of(snapshot, with_text)),
            lines);
  return Outcome::done;
}

Outcome leave_out(Workspace& workspace, const Arguments& arguments, Reply& reply) {
  if (!arguments.has("PHOTO") && !arguments.has("--name") && !arguments.has("--search")) {
    throw Error(ErrorKind::bad_input, "Say what to leave out: photos, --name or --search.");
  }
  std::vector<ItemId> items = items_named(workspace, arguments, "PHOTO");
  if (const auto text = arguments.text("--search")) {
    check_name(*text);
    for (const Hit& hit : workspace.searcher().search({.text = *text}, workspace.today()).matches) {
      items.push_back(ItemId{hit.photo.id});
    }
  }
  const std::vector<std::string> names = arguments.texts("--name");
  const std::set<ItemId> photos(items.begin(), items.end());
  Edit edit{summary_of("Leave out of exports", photos.size(), names.size())};
  for (const ItemId photo : photos) {
    edit.put.push_back(note_of(photo));
  }
  const PrivacyChoices choices = stored_choices(workspace.catalog());
  const People& people = workspace.life().people();
  for (const std::string& name : names) {
    check_name(name);
    if (std::optional<Someone> someone = someone_called(people, name)) {
      someone->with_photos = arguments.has("--with-photos");
      forget_name(edit, choices, people, name);
      edit.put.push_back(note_of(*someone));
    } else if (arguments.has("--with-photos")) {
      throw Error(ErrorKind::not_found,
                  fmt::format("--with-photos needs one named person, and \"{}\" is nobody or "
                              "several. See: shoebox people",
                              name));
    } else {
      reply.remark(
          fmt::format("\"{}\" is not one person's name, so it is left out as words.", name));
      edit.put.push_back(note_of_words(name));
    }
  }
  return save(workspace, edit, reply);
}

Outcome keep_in(Workspace& workspace, const Arguments& arguments, Reply& reply) {
  const std::vector<ItemId> items = items_named(workspace, arguments, "PHOTO");
  const std::vector<std::string> names = arguments.texts("--name");
  if (items.empty() && names.empty()) {
    throw Error(ErrorKind::bad_input, "Say what to keep: photos or --name.");
  }
  Edit edit{summary_of("Keep in exports", items.size(), names.size())};
  for (const ItemId item : items) {
    edit.erased.push_back(note_of(item).key);
  }
  const PrivacyChoices choices = stored_choices(workspace.catalog());
  for (const std::string& name : names) {
    if (!forget_name(edit, choices, workspace.life().people(), name)) {
      reply.remark(fmt::format("\"{}\" was not left out.", escape_invalid_utf8(name)));
    }
  }
  return save(workspace, edit, reply);
}

}  // namespace shoebox::bench::synth
