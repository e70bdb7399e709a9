#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "life/people/grouping_clusters.h"

namespace shoebox::clustering {
namespace {

/// Any mean that takes this in is this too, so what is forbidden stays so through every merger.
constexpr float forbidden = -std::numeric_limits<float>::infinity();

constexpr std::uint32_t in_no_cluster = std::numeric_limits<std::uint32_t>::max();

/// Clusters that are joined by a path of pairs that reach the threshold. A mean cannot exceed all
/// that go into it, so nothing ever merges across two circles.
struct Circle {
  /// In ascending order.
  std::vector<std::size_t> clusters;
  /// The pairs that share a photo, by their places in `clusters`.
  std::vector<std::pair<std::size_t, std::size_t>> seen_together;
};

/// For each cluster, the first of its circle.
std::vector<std::size_t> find_founders(std::span<const VectorView> means, std::size_t dimensions,
                                       float threshold) {
  std::vector<std::size_t> founders(means.size());
  std::iota(founders.begin(), founders.end(), 0);
  const auto founder_of = [&founders](std::size_t cluster) {
    while (founders[cluster] != cluster) {
      cluster = founders[cluster] = founders[founders[cluster]];
    }
    return cluster;
  };
  for (const VectorMatch& pair : PackedVectors(means, dimensions).find_earlier(means, threshold)) {
    const std::size_t one = founder_of(pair.query);
    const std::size_t other = founder_of(pair.index);
    founders[std::max(one, other)] = std::min(one, other);
  }
  for (std::size_t& founder : founders) {
    founder = founders[founder];
  }
  return founders;
}

/// The cluster of each face, over the range of faces that the clusters span.
class Holders {
 public:
  explicit Holders(std::span<const Cluster> clusters) {
    FaceIndex last = 0;
    for (const Cluster& cluster : clusters) {
      const auto [lowest, highest] = std::ranges::minmax(cluster.members);
      first_ = std::min(first_, lowest);
      last = std::max(last, highest);
    }
    holders_.assign(clusters.empty() ? 0 : last - first_ + 1, in_no_cluster);
    for (std::uint32_t index = 0; index < clusters.size(); ++index) {
      for (const FaceIndex face : clusters[index].members) {
        give(face, index);
      }
    }
  }

  [[nodiscard]] auto faces() const {
    return std::views::iota(first_, static_cast<FaceIndex>(first_ + holders_.size()));
  }
  [[nodiscard]] std::uint32_t of(FaceIndex face) const {
    return face >= first_ && face - first_ < holders_.size() ? holders_[face - first_]
                                                             : in_no_cluster;
  }
  void give(FaceIndex face, std::uint32_t cluster) { holders_[face - first_] = cluster; }

 private:
  FaceIndex first_ = std::numeric_limits<FaceIndex>::max();
  std::vector<std::uint32_t> holders_;
};

/// By founder. The others are empty.
std::vector<Circle> find_circles(Faces faces, std::span<const Cluster> clusters,
                                 std::span<const VectorView> means, float threshold) {
  const std::vector<std::size_t> founders = find_founders(means, dimensions_of(faces), threshold);
  std::vector<Circle> circles(clusters.size());
  std::vector<std::size_t> places(clusters.size());
  for (std::size_t cluster = 0; cluster < clusters.size(); ++cluster) {
    places[cluster] = circles[founders[cluster]].clusters.size();
    circles[founders[cluster]].clusters.push_back(cluster);
  }
  const Holders holders(clusters);
  for (const FaceIndex face : holders.faces()) {
    const std::uint32_t one = holders.of(face);
    for (FaceIndex next = face + 1;
         one != in_no_cluster && next < faces.size() && faces[next]->photo == faces[face]->photo;
         ++next) {
      const std::uint32_t other = holders.of(next);
      if (other != in_no_cluster && founders[one] == founders[other]) {
        circles[founders[one]].seen_together.emplace_back(places[one], places[other]);
      }
    }
  }
  return circles;
}

/// The mean cosines between the clusters of a circle, as they merge.
class Likenesses {
 public:
  Likenesses(const Circle& circle, std::span<const Cluster> clusters,
             std::span<const VectorView> means, std::size_t dimensions)
      : count_(circle.clusters.size()), cosines_(count_ * count_, forbidden) {
    std::vector<VectorView> own;
    for (const std::size_t cluster : circle.clusters) {
      sizes_.push_back(static_cast<float>(clusters[cluster].size()));
      own.push_back(means[cluster]);
    }
    for (const VectorMatch& pair : PackedVectors(own, dimensions).find_earlier(own, forbidden)) {
      row(pair.query)[pair.index] = pair.product;
    }
    for (const auto& [one, other] : circle.seen_together) {
      row(std::max(one, other))[std::min(one, other)] = forbidden;
    }
    mirror();
    open_.resize(count_);
    std::iota(open_.begin(), open_.end(), 0);
  }

  [[nodiscard]] const std::vector<std::size_t>& open() const { return open_; }
  [[nodiscard]] float between(std::size_t one, std::size_t other) { return row(one)[other]; }

  /// Of equals, `preferred`.
  [[nodiscard]] std::size_t nearest(std::size_t cluster, std::size_t preferred) {
    const std::span<const float> cosines = row(cluster);
    std::size_t best = preferred;
    float highest = cosines[preferred];
    for (const std::size_t other : open_) {
      if (cosines[other] > highest) {
        highest = cosines[other];
        best = other;
      }
    }
    return best;
  }

  void close(std::size_t cluster) { open_.erase(std::ranges::lower_bound(open_, cluster)); }

  void merge(std::size_t kept, std::size_t gone) {
    close(gone);
    const float share = sizes_[gone] / (sizes_[kept] + sizes_[gone]);
    for (const std::size_t other : open_) {
      const float cosine = (1 - share) * row(kept)[other] + share * row(gone)[other];
      row(kept)[other] = cosine;
      row(other)[kept] = cosine;
    }
    sizes_[kept] += sizes_[gone];
  }

 private:
  std::span<float> row(std::size_t cluster) { return {&cosines_[cluster * count_], count_}; }

  /// A few columns at a time, for the cache's sake.
  void mirror() {
    constexpr std::size_t block = 16;
    for (std::size_t start = 0; start < count_; start += block) {
      for (std::size_t one = start; one < count_; ++one) {
        for (std::size_t other = start; other < std::min(start + block, one); ++other) {
          row(other)[one] = row(one)[other];
        }
      }
    }
  }

  std::size_t count_;
  std::vector<float> cosines_;
  std::vector<float> sizes_;
  /// The clusters that may still merge, in ascending order.
  std::vector<std::size_t> open_;
};

float dot(std::span<const float> one, std::span<const float> other) {
  return std::inner_product(one.begin(), one.end(), other.begin(), 0.0F);
}

/// The mean cosine between its own faces, of which there must be several.
float coherence_of(const Cluster& cluster) {
  const auto count = static_cast<float>(cluster.size());
  return (dot(cluster.sum, cluster.sum) - count) / (count * (count - 1));
}

/// Does so unless they are seen together more often than mirrors and collages would explain.
void merge_if_seldom_together(Faces faces, std::span<Cluster> clusters, Holders& holders,
                              std::uint32_t larger, Cluster& smaller) {
  std::vector<FaceIndex> apart;
  std::ranges::copy_if(smaller.members, std::back_inserter(apart), [&](FaceIndex face) {
    return std::ranges::none_of(in_photo_of(faces, face),
                                [&](FaceIndex other) { return holders.of(other) == larger; });
  });
  constexpr std::size_t photos_for_each_double = 10;
  if (smaller.size() - apart.size() > 1 + smaller.size() / photos_for_each_double) {
    return;
  }
  for (const FaceIndex face : apart) {
    clusters[larger].add(faces, face);
    holders.give(face, larger);
  }
  smaller = {};
}

/// Labels each cluster of the circle with an earlier one that it merges with, if there is one.
void link_circle(const Circle& circle, Likenesses likenesses, float threshold,
                 std::span<std::uint16_t> labels) {
  // Follows nearest neighbours until two are each other's. Merging those at once gives the same
  // result as always merging the best pair of all.
  std::vector<std::size_t> chain;
  while (!likenesses.open().empty()) {
    if (chain.empty()) {
      chain.push_back(likenesses.open().back());
    }
    const std::size_t last = chain.back();
    const std::size_t before = chain.size() > 1 ? chain[chain.size() - 2] : last;
    const std::size_t nearest = likenesses.nearest(last, before);
    if (!(likenesses.between(last, nearest) >= threshold)) {
      likenesses.close(last);
      chain.pop_back();
    } else if (const auto earlier = std::ranges::find(chain, nearest); earlier != chain.end()) {
      // It is the one before, unless rounding has reordered near equals.
      const auto [kept, gone] = std::minmax(last, nearest);
      likenesses.merge(kept, gone);
      labels[circle.clusters[gone]] = static_cast<std::uint16_t>(circle.clusters[kept]);
      chain.erase(earlier, chain.end());
    } else {
      chain.push_back(nearest);
    }
  }
}

}  // namespace

std::vector<std::uint16_t> link_by_average(Faces faces, std::span<const Cluster> clusters,
                                           float threshold) {
  std::vector<std::uint16_t> labels(clusters.size());
  std::iota(labels.begin(), labels.end(), 0);
  const Means means(clusters);
  for (const Circle& circle : find_circles(faces, clusters, means.all(), threshold)) {
    if (circle.clusters.size() > 1) {
      link_circle(circle, Likenesses(circle, clusters, means.all(), dimensions_of(faces)),
                  threshold, labels);
    }
  }
  for (std::uint16_t& label : labels) {
    label = labels[label];
  }
  return labels;
}

void mend_splits(Faces faces, std::vector<Cluster>& clusters, float same_person) {
  // Two parts of one person are as like each other as themselves. Look-alikes are not.
  constexpr float as_alike = 0.85F;
  std::ranges::stable_sort(clusters, std::greater{}, &Cluster::size);
  const auto singles = std::ranges::find(clusters, 1U, &Cluster::size);
  const std::span<Cluster> several(clusters.begin(), singles);
  const Means means(several);
  std::vector<std::optional<VectorMatch>> nearest(several.size());
  for (const VectorMatch& pair :
       PackedVectors(means.all(), dimensions_of(faces)).find_earlier(means.all(), same_person)) {
    if (auto& best = nearest[pair.query]; !best || pair.product > best->product) {
      best = pair;
    }
  }
  Holders holders(several);
  for (const auto& pair : nearest) {
    if (pair && several[pair->index].size() > 1 &&
        pair->product >= as_alike * std::sqrt(coherence_of(several[pair->index]) *
                                              coherence_of(several[pair->query]))) {
      merge_if_seldom_together(faces, several, holders, pair->index, several[pair->query]);
    }
  }
  std::erase_if(clusters, [](const Cluster& cluster) { return cluster.members.empty(); });
}

}  // namespace shoebox::clustering
