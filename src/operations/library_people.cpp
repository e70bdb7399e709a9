#include <algorithm>

#include "catalog/row_sets.h"
#include "life/people/people_notes.h"
#include "operations/commands/people/describer.h"
#include "operations/commands/people/parts.h"
#include "operations/workspace.h"
#include "query/plan/notation.h"
#include "shoebox/library.h"
#include "shoebox/people.h"

namespace shoebox {
namespace {

KnownPerson public_person(const people_commands::Entry& entry, const Snapshot& snapshot) {
  const Person& person = entry.person;
  KnownPerson known{.handle = person.handle,
                    .name = person.name,
                    .aliases = person.aliases,
                    .kind = std::string(people_notes::name_of(person.kind)),
                    .role = entry.role,
                    .role_is_suggested = entry.is_suggested,
                    .is_hidden = entry.is_hidden,
                    .born = person.born,
                    .photos = ids_of(snapshot, entry.seen),
                    .plan = print_plan({WithPerson{{person.handle}}})};
  if (entry.sample) {
    known.cover = static_cast<std::int64_t>(entry.sample->id);
  }
  return known;
}

/// Passes a command's remarks on as warnings, and drops its report.
class WarningReply final : public Reply {
 public:
  explicit WarningReply(const LibraryOptions& options) : options_(options) {}

  void add(const JsonObject& /*object*/, const std::vector<std::string>& /*lines*/) override {}
  void remark(const std::string& message) override {
    if (options_.on_warning) {
      options_.on_warning(message);
    }
  }

 private:
  const LibraryOptions& options_;
};

/// Runs one of the `people` commands, so that the same rules hold and `shoebox undo` takes it back.
void run_correction(Workspace& workspace, const std::string& command, const Arguments& arguments) {
  const std::vector<Operation> corrections = people_commands::corrections();
  WarningReply reply(workspace.options);
  std::ranges::find(corrections, command, &Operation::name)->run(workspace, arguments, reply);
}

}  // namespace

std::vector<KnownPerson> Library::people(bool wants_all) {
  const auto& describer = people_commands::Describer::of(*workspace_);
  std::vector<KnownPerson> listed;
  for (const PersonIndex index : describer.biggest_first()) {
    if (wants_all || describer.is_usually_listed(index)) {
      listed.push_back(public_person(describer.describe(index), describer.snapshot()));
    }
  }
  return listed;
}

void Library::name_person(const std::string& who, const std::string& name) {
  run_correction(*workspace_, "people name", {{{"WHO", {who}}, {"NAME", {name}}}});
}

void Library::set_role(const std::string& who, const std::string& role) {
  run_correction(*workspace_, "people role", {{{"WHO", {who}}, {"ROLE", {role}}}});
}

}  // namespace shoebox
