#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "catalog/search/quantised.h"
#include "catalog/sql/database.h"
#include "catalog/write/picture_store.h"
#include "records/face.h"

namespace shoebox {

struct FaceResult {
  ItemId item{};
  /// Absent when they were not looked for.
  std::optional<std::vector<FoundFace>> faces;
};

/// All that grouping may depend on. None of it depends on the order of import.
struct FaceToGroup {
  /// Of the photo's content.
  std::uint64_t photo = 0;
  std::chrono::local_seconds taken;
  /// Equal for the photos of one event.
  std::optional<std::int64_t> event;
  float quality = 0;
  Quantised<std::int8_t> vector;
};

struct FaceMembership {
  std::optional<FaceGroup> group;
  std::optional<FaceGroup> near_group;

  bool operator==(const FaceMembership&) const = default;
};

/// The outcomes of the steps of a grouping, by a digest of what went into each.
using Linkages = std::map<std::int64_t, std::vector<std::uint16_t>>;

/// The three lists have an entry for each face.
struct FaceGrouping {
  float same_person = 0;
  std::vector<FaceId> ids;
  std::vector<FaceToGroup> faces;
  std::vector<FaceMembership> memberships;
  /// The highest number that a group has ever had.
  FaceGroup last_group{};
  Linkages linkages;
  /// The memberships as they are stored, so that only changes need be. May be empty.
  std::vector<FaceMembership> stored_memberships;
};

/// Keeps faces and their groups. Each call that writes is a transaction of its own, and writes
/// nothing if recognition has been turned off meanwhile.
class FaceStore {
 public:
  explicit FaceStore(sql::Database& database) : database_(database) {}

  [[nodiscard]] bool is_turned_off();

  /// Every picture that another model has searched is owed a search. Its faces are hidden, and
  /// kept until then to hand on the numbers of their groups.
  void use_model(const FaceModelFacts& model);

  /// The items whose pictures have been looked at, but not searched with the model in use, and that
  /// have a copy that passes the filter. Newest first.
  [[nodiscard]] std::vector<ItemId> owed(const PathFilter& is_wanted);

  /// Call it once the items' pictures are stored. A result without faces only removes those of an
  /// earlier version of the picture.
  void store(std::span<const FaceResult> results);

  /// Empty when nothing has changed since the last grouping was stored.
  [[nodiscard]] std::optional<FaceGrouping> outdated_grouping();
  void store(const FaceGrouping& grouping);
  /// Makes the next reading of all faces quick.
  void keep_pages();

  /// Overwrites all that was computed, in the log too unless a reader is in the way. True when
  /// none was.
  bool erase();

 private:
  [[nodiscard]] bool has_model();
  void forget(ItemId item);
  void replace_faces(ItemId item, std::span<const FoundFace> faces);

  sql::Database& database_;
};

/// As FaceStore::erase(), also while another process indexes.
bool erase_faces(const std::filesystem::path& library);

}  // namespace shoebox
