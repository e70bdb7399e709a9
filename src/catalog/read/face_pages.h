#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "catalog/read/faces.h"

// Grouping faces and telling who is where read every face. Row by row, a million of them take
// seconds, so the catalogue also keeps them in pages. The two structs are stored as they are.

namespace shoebox {

struct PagedFace {
  FaceId id{};
  ItemId item{};
  Box box;
  /// The start of the hash of the photo's content.
  std::uint64_t photo = 0;
  /// Local time, in seconds.
  std::int64_t taken = 0;
  /// Zero for none.
  std::int64_t event = 0;
  float quality = 0;
  /// Below zero when what is stored is no vector of the model.
  float scale = 0;
};

/// Zero for none.
struct PagedGroups {
  FaceGroup group{};
  FaceGroup near_group{};
};

inline std::optional<FaceGroup> unless_zero(FaceGroup group) {
  return group == FaceGroup{} ? std::nullopt : std::optional(group);
}

/// The faces of some neighbouring items, in order of item and then of id.
struct FacePage {
  std::vector<PagedFace> faces;
  std::vector<PagedGroups> groups;
  std::size_t dimensions = 0;
  /// Empty unless they were asked for.
  std::vector<std::int8_t> vectors;

  [[nodiscard]] std::span<const std::int8_t> vector_of(std::size_t face) const {
    return std::span(vectors).subspan(face * dimensions, dimensions);
  }
};

enum class FaceVectors { unwanted, wanted };

/// Visits the faces of the current model, in order. Call it within a transaction.
void visit_face_pages(sql::Database& database, FaceVectors vectors,
                      const std::function<void(const FacePage&)>& visit);

/// Likewise, but there are none while recognition is off. `visit` may not use the catalogue.
void visit_face_pages(const Catalog& catalog, FaceVectors vectors,
                      const std::function<void(const FacePage&)>& visit);

/// At least as many as a visit gives.
std::size_t count_faces(sql::Database& database);

/// The stored pages that differ from the rows that they stand for.
std::int64_t count_bad_face_pages(sql::Database& database);

/// Stores the pages that are missing, but for the last, which is still growing. Call it within a
/// transaction.
void keep_face_pages(sql::Database& database);

}  // namespace shoebox
