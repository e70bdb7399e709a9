#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "catalog/snapshot.h"
#include "records/file_facts.h"
#include "records/identifiers.h"
#include "records/moment.h"
#include "shoebox/status.h"

namespace shoebox {

namespace sql {
class Database;
}

/// What the files say about one item.
struct ItemRecord {
  ItemId id{};
  /// Absolute, and not always UTF-8. Of several copies, the best described one that is there.
  std::filesystem::path path;
  /// Its position is the recorded one, never an estimate.
  Moment moment;
  MediaKind kind = MediaKind::photo;
  /// Upright. Zero when the file is too damaged to tell.
  int width = 0;
  int height = 0;
  std::string caption;
  /// The names of its face regions.
  std::vector<std::string> people;
  /// No copy is within reach, because its drive or share is away.
  bool is_offline = false;
};

/// A library, open for reading. It works while another process indexes, and on a read-only disk.
/// Thread-safe.
class Catalog {
 public:
  /// Throws Error: `not_found` when the folder holds no library yet, `bad_input` when it holds
  /// something else, and `unsupported` when a later release wrote it.
  explicit Catalog(const std::filesystem::path& folder);
  Catalog(Catalog&& other) noexcept;
  Catalog& operator=(Catalog&& other) noexcept;
  ~Catalog();

  [[nodiscard]] const std::filesystem::path& folder() const;

  /// The latest state that an indexer has published. When nothing is new, this takes microseconds
  /// and gives the same pointer. A snapshot may outlive its catalogue.
  [[nodiscard]] std::shared_ptr<const Snapshot> snapshot() const;

  /// Empty when the item has left the library, which it may have since a snapshot was taken.
  [[nodiscard]] std::optional<ItemRecord> record(ItemId item) const;
  /// The same for each of several, and quicker.
  [[nodiscard]] std::vector<std::optional<ItemRecord>> records(std::span<const ItemId> items) const;

  /// The item that a file belongs to, as one of its copies or companions.
  [[nodiscard]] std::optional<ItemId> item_at(const std::filesystem::path& path) const;

  /// Every item, oldest first by local time. `visit` may use the catalogue.
  void visit_by_date(const std::function<void(const ItemRecord&)>& visit) const;

  /// An upright JPEG. Empty until the picture has been looked at, or when it cannot be decoded.
  [[nodiscard]] std::optional<std::string> thumbnail(ItemId item) const;

  [[nodiscard]] LibraryStatus status() const;

  /// Changes whenever anything is written to the library, by any process.
  [[nodiscard]] std::int64_t revision() const;

  /// For the other files of this folder. `reader` sees one state throughout, and may not use the
  /// catalogue.
  void read(const std::function<void(sql::Database&)>& reader) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace shoebox
