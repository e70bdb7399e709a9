#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/catalog.h"
#include "catalog/notes/portable_note.h"
#include "records/note.h"

namespace shoebox {

/// Changes to notes that are made, and undone, as one. Erasures come first.
struct Edit {
  /// For people: "Name person 3 Maya".
  std::string summary;
  std::vector<Note> put;
  std::vector<NoteKey> erased;
};

struct PastEdit {
  std::chrono::sys_seconds time;
  std::string summary;
  /// How many it changed.
  std::int64_t notes = 0;
};

/// Counts of notes.
struct ImportSummary {
  std::int64_t added = 0;
  std::int64_t replaced = 0;
  std::int64_t unchanged = 0;
  /// Those, among all three, about photos that the library lacks.
  std::int64_t waiting = 0;
};

/// The notes of one topic, in the order in which they were last written. Some may be about items
/// that are not in the library, and wait for them.
std::vector<Note> read_notes(const Catalog& catalog, std::string_view topic);

/// The notes of every topic, in that order.
std::vector<PortableNote> read_portable_notes(const Catalog& catalog);

/// The edits that can be undone, the latest first.
std::vector<PastEdit> read_history(const Catalog& catalog);

/// Changes with every edit and every undoing.
std::int64_t read_latest_edit(const Catalog& catalog);

/// Writes what the user types, also while another process indexes. One caller at a time.
class Notebook {
 public:
  /// Throws as Catalog does when there is no library, and `storage` when it is read-only.
  explicit Notebook(const std::filesystem::path& folder);
  ~Notebook();

  /// All or nothing. False when it changes nothing, and is then left out of the history.
  bool apply(const Edit& edit);

  /// Puts another library's notes, as one edit. Of two with the same key, the later stands.
  ImportSummary take_in(std::vector<PortableNote> notes, const std::string& summary);

  /// Takes back the latest edit, which leaves the history. Empty when there is none.
  std::optional<PastEdit> undo();

 private:
  std::unique_ptr<sql::Database> database_;
};

}  // namespace shoebox
