#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "catalog/notes/portrait_cache.h"
#include "catalog/read/faces.h"

namespace shoebox {

/// A place in FaceSheet::faces().
using FaceIndex = std::size_t;
using FaceList = std::vector<FaceIndex>;

/// The mean of some vectors of unit length. The dot product of two is the mean cosine between them.
class MeanFace {
 public:
  /// Leaves out an empty vector.
  void add(std::span<const float> vector);

  /// Zero when either is of no vector.
  [[nodiscard]] float cosine(const MeanFace& other) const;

 private:
  std::vector<float> sum_;
  int count_ = 0;
};

/// The faces in the photos of one snapshot. Their vectors are read only when asked for.
class FaceSheet {
 public:
  /// `catalog` must outlive it.
  FaceSheet(const Catalog& catalog, const Snapshot& snapshot);

  /// Empty when faces have never been looked for.
  [[nodiscard]] const std::optional<FaceModelFacts>& model() const { return model_; }

  /// In order of item.
  [[nodiscard]] const std::vector<StoredFace>& faces() const { return faces_; }
  [[nodiscard]] Row row(FaceIndex face) const { return rows_[face]; }
  [[nodiscard]] const std::map<FaceGroup, FaceList>& groups() const { return groups_; }

  /// From left to right.
  [[nodiscard]] FaceList in_item(ItemId item) const;

  /// The face that a box marks. Programs draw theirs tighter or wider.
  [[nodiscard]] std::optional<FaceIndex> at(ItemId item, const Box& box) const;

  /// At most `count`: the best of each stretch of the list.
  [[nodiscard]] FaceList sample(const FaceList& faces, std::size_t count) const;

  [[nodiscard]] MeanFace mean(const FaceList& faces) const;
  [[nodiscard]] std::vector<MeanFace> each(const FaceList& faces) const;

  /// Changes when a face joins or leaves a group.
  [[nodiscard]] std::int64_t grouping() const { return static_cast<std::int64_t>(grouping_); }

  /// Brings the likenesses of portraits up to date. For those that are, it costs nothing.
  void compare(std::vector<PortraitVector>& portraits) const;

 private:
  using VisitVector =
      std::function<void(std::size_t place, float scale, std::span<const std::int8_t> values)>;

  /// For faces from all over the library, in ascending order. Skips those that have gone.
  void visit_vectors(const FaceList& faces, const VisitVector& visit) const;
  [[nodiscard]] std::vector<std::vector<float>> vectors(const FaceList& faces) const;

  const Catalog* catalog_;
  std::optional<FaceModelFacts> model_;
  std::vector<StoredFace> faces_;
  std::vector<Row> rows_;
  std::map<FaceGroup, FaceList> groups_;
  std::uint64_t grouping_ = 1;
};

}  // namespace shoebox
