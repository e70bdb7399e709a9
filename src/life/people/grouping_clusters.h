#pragma once

#include <cstdint>
#include <ranges>
#include <span>
#include <vector>

#include "catalog/search/packed_vectors.h"
#include "catalog/write/face_store.h"

// The steps of grouping, for the files that begin with this one's first word.

namespace shoebox::clustering {

/// The faces in an order that their content decides: by time, and then by photo.
using Faces = std::span<const FaceToGroup* const>;
/// A place in that order.
using FaceIndex = std::uint32_t;

/// The faces of the same photo, the one given among them.
std::ranges::iota_view<FaceIndex, FaceIndex> in_photo_of(Faces faces, FaceIndex face);

inline VectorView view_of(const Quantised<std::int8_t>& vector) {
  return {vector.values.data(), vector.scale};
}

inline std::size_t dimensions_of(Faces faces) {
  return faces.empty() ? 0 : faces.front()->vector.values.size();
}

/// Faces of one person, from different photos.
struct Cluster {
  std::vector<FaceIndex> members;
  const FaceToGroup* first = nullptr;
  /// Of their vectors. Empty for a single face, as most clusters are.
  std::vector<float> sum;
  float total_quality = 0;

  static Cluster of(Faces faces, FaceIndex face);
  [[nodiscard]] std::size_t size() const { return members.size(); }
  [[nodiscard]] std::vector<float> mean() const;
  void add(Faces faces, FaceIndex face);
  /// Neither may be empty. Leaves `other` so.
  void absorb(Cluster& other);
};

/// The mean vectors of some clusters. The dot product of two is the mean cosine between their
/// faces. Whole numbers make that quick, and the same on every processor.
class Means {
 public:
  explicit Means(std::span<const Cluster> clusters);
  Means(const Means&) = delete;
  Means& operator=(const Means&) = delete;

  [[nodiscard]] std::span<const VectorView> all() const { return views_; }

 private:
  std::vector<Quantised<std::int8_t>> computed_;
  std::vector<VectorView> views_;
};

/// Average linkage: merges the most alike clusters, for as long as their mean cosine reaches the
/// threshold, but never two that share a photo. Gives each cluster the index of the first one that
/// it is merged with. Quadratic.
std::vector<std::uint16_t> link_by_average(Faces faces, std::span<const Cluster> clusters,
                                           float threshold);

/// Reunites a person whom a mirror or a collage has split, by showing them twice in one photo. The
/// second face of such a photo is left out.
void mend_splits(Faces faces, std::vector<Cluster>& clusters, float same_person);

/// For each face, indices of clusters.
struct Assignment {
  std::optional<std::uint32_t> cluster;
  std::optional<std::uint32_t> near_cluster;
};

/// Lets poor faces, single faces and the clusters that were set aside join the larger clusters.
/// `linked` have all been compared with each other.
std::vector<Assignment> attach_loose_faces(Faces faces, std::vector<Cluster> linked,
                                           std::vector<Cluster> set_aside, float same_person);

}  // namespace shoebox::clustering
