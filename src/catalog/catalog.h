#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "catalog/snapshot.h"
#include "records/file_facts.h"
#include "records/identifiers.h"
#include "records/moment.h"

namespace shoebox {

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
};

struct RootStatus {
  std::filesystem::path path;
  /// It is missing now, or held no photo when it was last scanned.
  bool is_offline = false;
};

/// A file that could not be read, and is left alone until it changes.
struct Problem {
  std::filesystem::path path;
  /// Names the file.
  std::string message;
};

struct LibraryStatus {
  std::int64_t items = 0;
  /// With more to go on than the file's own time.
  std::int64_t with_date = 0;
  /// With a recorded position.
  std::int64_t with_position = 0;
  std::int64_t with_estimated_position = 0;
  std::int64_t embedded = 0;
  /// Items whose pictures the next run of the indexer will look at.
  std::int64_t waiting = 0;
  std::int64_t events = 0;
  /// Of the items with a date.
  std::optional<std::chrono::local_seconds> earliest;
  std::optional<std::chrono::local_seconds> latest;
  std::vector<RootStatus> roots;
  std::vector<Problem> problems;
  /// Thumbnails included.
  std::uint64_t bytes_on_disk = 0;
  std::uint64_t thumbnail_bytes = 0;
  /// Empty until a picture has been embedded.
  std::string embedding_model;
  int format_version = 0;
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

  /// The latest state that an indexer has published. When nothing is new, this takes microseconds
  /// and gives the same pointer. A snapshot may outlive its catalogue.
  [[nodiscard]] std::shared_ptr<const Snapshot> snapshot() const;

  /// Empty when the item has left the library, which it may have since a snapshot was taken.
  [[nodiscard]] std::optional<ItemRecord> record(ItemId item) const;

  /// The item that a file belongs to, as one of its copies or companions.
  [[nodiscard]] std::optional<ItemId> item_at(const std::filesystem::path& path) const;

  /// Every item, oldest first by local time. `visit` may use the catalogue.
  void visit_by_date(const std::function<void(const ItemRecord&)>& visit) const;

  /// An upright JPEG. Empty until the picture has been looked at, or when it cannot be decoded.
  [[nodiscard]] std::optional<std::string> thumbnail(ItemId item) const;

  [[nodiscard]] LibraryStatus status() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace shoebox
