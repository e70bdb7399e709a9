#include <algorithm>

#include <fmt/format.h>

#include "base/counting.h"
#include "catalog/status.h"
#include "operations/commands/doctor/checks.h"
#include "operations/workspace.h"

namespace shoebox {
namespace {

using enum Verdict;

constexpr const char* run_repair = "Run: shoebox doctor --repair";

Diagnosis check_catalog(const LibraryHealth& health) {
  if (health.damage.empty()) {
    return {"catalog", ok, fmt::format("Sound, with {}", counted(health.items, "photo"))};
  }
  std::string cause = health.damage.front();
  std::ranges::replace(cause, '\n', ' ');
  return {"catalog", problem, "Damaged: " + cause,
          "First save your notes with: shoebox export FILE. If --repair does not help, restore a "
          "backup, or move the library aside and index again. Then run: shoebox import FILE"};
}

Diagnosis check_notes(const LibraryHealth& health) {
  if (health.waiting_notes == 0) {
    return {"notes", ok, counted(health.notes, "note")};
  }
  return {"notes", notice,
          fmt::format("{} of {} are about photos that are not in the library",
                      with_commas(health.waiting_notes), counted(health.notes, "note")),
          "They are kept, and apply when those photos are indexed."};
}

Diagnosis check_search_files(const LibraryHealth& health) {
  if (health.is_being_indexed) {
    return {"search", notice, "Not checked while an indexer runs", "Run this again afterwards."};
  }
  if (health.bad_search_files > 0 && health.is_unsettled) {
    return {"search", notice, "The search files are to be written again", "Run: shoebox index"};
  }
  if (health.bad_search_files > 0) {
    return {"search", problem, counted(health.bad_search_files, "file") + " missing or damaged",
            run_repair};
  }
  return {"search", ok, "The search files agree with the catalogue"};
}

Diagnosis check_shortcuts(const LibraryHealth& health) {
  if (health.bad_shortcuts > 0) {
    return {"shortcuts", problem, "The packed faces or the lists of owed work are wrong",
            run_repair};
  }
  return {"shortcuts", ok, "The packed faces and the lists of owed work agree with the catalogue"};
}

Diagnosis check_thumbnails(const LibraryHealth& health) {
  if (health.has_damaged_thumbnails) {
    return {"thumbnails", problem, "Their file is damaged", run_repair};
  }
  if (health.lost_thumbnails > 0) {
    return {"thumbnails", problem, with_commas(health.lost_thumbnails) + " missing", run_repair};
  }
  return {"thumbnails", ok, "Sound"};
}

Diagnosis check_permissions(const LibraryFolder& folder) {
  try {
    folder.require_writable();
  } catch (const Error& error) {
    return {"permissions", notice, "Read-only", error.what()};
  }
  if (const auto exposed = exposed_files(folder); !exposed.empty()) {
    return {"permissions", problem, "Other users have access to " + exposed.front().native(),
            run_repair};
  }
  return {"permissions", ok, "For its owner only"};
}

Diagnosis check_owed_work(const LibraryHealth& health) {
  if (health.is_being_indexed) {
    return {"work", ok, "An indexer is running"};
  }
  if (health.pending_pictures > 0) {
    return {"work", notice, counted(health.pending_pictures, "picture") + " to be looked at",
            "Run: shoebox index"};
  }
  if (health.is_unsettled) {
    return {"work", notice, "Shoebox was upgraded, or a run was cut short", "Run: shoebox index"};
  }
  return {"work", ok, "Nothing is owed"};
}

void check_photos(const Workspace& workspace, std::vector<Diagnosis>& diagnoses) {
  // Not Catalog::status(), which would mend the search files on its way.
  LibraryStatus status;
  const LibraryFolder folder = LibraryFolder::find(workspace.folder);
  Catalog(workspace.folder).read([&](sql::Database& database) {
    status = read_status(database, folder);
  });
  for (const RootStatus& root : status.roots) {
    diagnoses.push_back(root.is_offline
                            ? Diagnosis{"folder", notice, root.path.native() + " is offline",
                                        "Its photos stay searchable. Plug it in, or index it at "
                                        "its new path."}
                            : Diagnosis{"folder", ok, root.path.native()});
  }
  if (!status.problems.empty()) {
    diagnoses.push_back({"files", notice,
                         counted(status.problems.size(), "file") + " could not be read",
                         "To list them, run: shoebox status"});
  }
}

}  // namespace

std::vector<Diagnosis> check_library(const Workspace& workspace, const LibraryHealth& health) {
  std::vector<Diagnosis> diagnoses{check_catalog(health),
                                   check_permissions(LibraryFolder::find(workspace.folder))};
  if (health.damage.empty()) {
    diagnoses.insert(diagnoses.end(),
                     {check_notes(health), check_search_files(health), check_shortcuts(health),
                      check_thumbnails(health), check_owed_work(health)});
    check_photos(workspace, diagnoses);
  }
  return diagnoses;
}

}  // namespace shoebox
