#include "life/people/grouping_clusters.h"

#include <algorithm>
#include <array>

namespace shoebox::clustering {
namespace {

/// In pieces of a fixed length, which the compiler turns into SIMD.
void add_vector(std::vector<float>& sum, const Quantised<std::int8_t>& vector) {
  constexpr std::size_t piece = 16;
  const float scale = vector.scale;
  const std::size_t count = vector.values.size();
  sum.resize(count);
  std::size_t start = 0;
  for (; start + piece <= count; start += piece) {
    std::array<std::int8_t, piece> values;
    std::copy_n(&vector.values[start], piece, values.begin());
    float* totals = &sum[start];
    for (std::size_t index = 0; index < piece; ++index) {
      totals[index] += scale * values[index];
    }
  }
  for (; start < count; ++start) {
    sum[start] += scale * vector.values[start];
  }
}

}  // namespace

std::ranges::iota_view<FaceIndex, FaceIndex> in_photo_of(Faces faces, FaceIndex face) {
  FaceIndex first = face;
  FaceIndex beyond = face + 1;
  while (first > 0 && faces[first - 1]->photo == faces[face]->photo) {
    --first;
  }
  while (beyond < faces.size() && faces[beyond]->photo == faces[face]->photo) {
    ++beyond;
  }
  return {first, beyond};
}

Cluster Cluster::of(Faces faces, FaceIndex face) {
  return {.members = {face}, .first = faces[face], .total_quality = faces[face]->quality};
}

std::vector<float> Cluster::mean() const {
  std::vector<float> values = sum;
  if (size() == 1) {
    add_vector(values, first->vector);
  }
  const float share = 1 / static_cast<float>(size());
  for (float& value : values) {
    value *= share;
  }
  return values;
}

void Cluster::add(Faces faces, FaceIndex face) {
  if (size() == 1) {
    add_vector(sum, first->vector);
  }
  add_vector(sum, faces[face]->vector);
  members.push_back(face);
  total_quality += faces[face]->quality;
}

void Cluster::absorb(Cluster& other) {
  if (size() == 1) {
    add_vector(sum, first->vector);
  }
  if (other.size() == 1) {
    add_vector(sum, other.first->vector);
  } else {
    std::ranges::transform(sum, other.sum, sum.begin(), std::plus{});
  }
  members.insert(members.end(), other.members.begin(), other.members.end());
  total_quality += other.total_quality;
  other = {};
}

Means::Means(std::span<const Cluster> clusters) {
  views_.reserve(clusters.size());
  for (const Cluster& cluster : clusters) {
    // Moving a vector leaves its values where they are.
    views_.push_back(view_of(cluster.size() == 1
                                 ? cluster.first->vector
                                 : computed_.emplace_back(quantise_for_storage(cluster.mean()))));
  }
}

}  // namespace shoebox::clustering
