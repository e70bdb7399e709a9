#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/counting.h"
#include "base/terminal_text.h"
#include "life/people/naming.h"
#include "life/people/people_notes.h"
#include "operations/commands/people/describer.h"
#include "operations/commands/people/parts.h"
#include "operations/workspace.h"
#include "query/plan/notation.h"

namespace shoebox::people_commands {
namespace {

JsonObject object_of(const Entry& entry, const Describer& describer) {
  const Person& person = entry.person;
  const std::string_view kind = people_notes::name_of(person.kind);
  const auto cover =
      entry.sample ? std::optional(static_cast<std::int64_t>(entry.sample->id)) : std::nullopt;
  JsonObject object;
  object.text("handle", person.handle)
      .text_or_null("name", person.name)
      .texts("aliases", person.aliases)
      .text("kind", kind)
      .text_or_null("role", entry.role)
      .flag("suggested", entry.is_suggested)
      .flag("hidden", entry.is_hidden)
      .text_or_null("born", person.born ? people_notes::day_text(*person.born) : "")
      .integer("count", entry.seen.cardinality())
      .text_or_null("sample", entry.sample ? entry.sample->path.native() : "")
      .integer("cover", cover)
      .text("plan", print_plan({WithPerson{{person.handle}}}))
      .text("node", fmt::format("{}:{}", kind, person.handle));
  return describer.add_face(entry.index, object);
}

std::string role_label(const Entry& entry) {
  const std::string role = entry.role + (entry.is_suggested ? " (suggested)" : "");
  return entry.is_hidden ? role + (role.empty() ? "(hidden)" : " (hidden)") : role;
}

int width_of(const std::string& text) {
  return display_width(printable(text));
}

std::string padded(const std::string& text, int width) {
  return text + std::string(std::max(0, width - width_of(text)), ' ');
}

void add_table(const std::vector<Entry>& entries, const Describer& describer, Reply& reply) {
  int name_width = 0;
  int role_width = 0;
  for (const Entry& entry : entries) {
    name_width = std::max(name_width, width_of(display_name(entry.person)));
    role_width = std::max(role_width, width_of(role_label(entry)));
  }
  for (const Entry& entry : entries) {
    reply.add(object_of(entry, describer),
              {fmt::format("{}  {}  {:>13}  {}", padded(display_name(entry.person), name_width),
                           padded(role_label(entry), role_width),
                           counted(entry.seen.cardinality(), "photo"),
                           entry.sample ? entry.sample->path.native() : "")});
  }
}

/// As they were stated: "Maya is the sister of Tom".
std::vector<std::string> statements_about(const People& people, PersonIndex index) {
  std::vector<std::string> statements;
  for (const Relation& relation : people.relations) {
    if (!relation.is_suggested && (relation.person == index || relation.relative == index)) {
      const Person& person = people.everyone[relation.person];
      statements.push_back(
          fmt::format("{} is {} {}", display_name(people.everyone[relation.relative]),
                      person.handle == unknown_owner_handle ? "your" : display_name(person) + "'s",
                      relation.role));
    }
  }
  return statements;
}

}  // namespace

Outcome run_list(Workspace& workspace, const Arguments& arguments, Reply& reply) {
  const Describer& describer = Describer::of(workspace);
  const std::vector<PersonIndex> biggest_first = describer.biggest_first();
  std::vector<Entry> entries;
  for (const PersonIndex index : biggest_first) {
    if (arguments.has("--all") || describer.is_usually_listed(index)) {
      entries.push_back(describer.describe(index));
    }
  }
  add_table(entries, describer, reply);
  if (biggest_first.empty()) {
    reply.remark(
        describer.known().census().sheet.model()
            ? "No face was found in this library."
            : "Nobody is known yet. To find faces, run `shoebox index` with a face model.");
  }
  if (const std::size_t left_out = biggest_first.size() - entries.size(); left_out > 0) {
    reply.remark(fmt::format("Hidden, or in one photo only: {} more. See: shoebox people --all",
                             with_commas(left_out)));
  }
  const auto nameless = std::ranges::find_if(
      entries, [](const Entry& entry) { return entry.person.handle[0] == '#'; });
  if (nameless != entries.end()) {
    reply.remark(fmt::format("To name someone, give their number: shoebox people name {} NAME",
                             nameless->person.handle.substr(1)));
  }
  if (std::ranges::any_of(entries, &Entry::is_suggested)) {
    reply.remark("To confirm a suggestion: shoebox people me WHO, or shoebox people role WHO ROLE");
  }
  return Outcome::done;
}

Outcome run_show(Workspace& workspace, const Arguments& arguments, Reply& reply) {
  const Describer& describer = Describer::of(workspace);
  const PersonIndex index = describer.known().find(*arguments.text("WHO"));
  const Entry entry = describer.describe(index);
  const Person& person = entry.person;
  const std::vector<std::string> statements = statements_about(describer.known().people(), index);

  std::vector<std::string> lines{display_name(person)};
  const auto add_row = [&lines](std::string_view label, const std::string& value) {
    if (!value.empty()) {
      lines.push_back(fmt::format("  {:<8} {}", label, value));
    }
  };
  add_row("Kind", std::string(people_notes::name_of(person.kind)));
  add_row("Aliases", fmt::to_string(fmt::join(person.aliases, ", ")));
  add_row("Role", role_label(entry));
  add_row("Born", person.born ? people_notes::day_text(*person.born) : "");
  for (const std::string& statement : statements) {
    add_row("Stated", statement);
  }
  add_row("Seen in", counted(entry.seen.cardinality(), "photo"));
  JsonObject object = object_of(entry, describer).texts("stated", statements);
  if (arguments.has("--brief")) {
    reply.add(object, lines);
    return Outcome::done;
  }

  std::vector<ItemRecord> records;
  for (const Row row : entry.seen) {
    if (auto record = workspace.catalog().record(describer.snapshot().item(row))) {
      records.push_back(std::move(*record));
    }
  }
  std::ranges::stable_sort(records, {},
                           [](const ItemRecord& record) { return record.moment.local; });
  std::vector<JsonObject> photos;
  for (const ItemRecord& record : records) {
    const auto id = static_cast<std::int64_t>(record.id);
    photos.push_back(JsonObject().integer("id", id).text("path", record.path.native()));
    lines.push_back(fmt::format("  {:>8} {}", id, record.path.native()));
  }
  reply.add(object.objects("photos", photos), lines);
  return Outcome::done;
}

}  // namespace shoebox::people_commands
