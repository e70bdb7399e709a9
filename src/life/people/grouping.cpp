// Average linkage over all faces would take quadratic time. So time is halved until a stretch
// holds few faces; those are linked; and the clusters of two halves are linked in turn, up to the
// whole library. A new photo changes only the steps on one path through that tree.
#include "life/people/grouping.h"

#include <algorithm>
#include <array>
#include <bit>
#include <future>
#include <tuple>
#include <unordered_set>

#include <xxhash.h>

#include "base/cores.h"
#include "life/people/grouping_clusters.h"

namespace shoebox {
namespace {

using namespace clustering;

/// Raise it when a step comes to another outcome from the same input.
constexpr std::uint64_t linkage_version = 2;
constexpr std::size_t most_faces_in_stretch = 1024;
/// The clusters that one stretch hands up. The smallest beyond these are set aside.
constexpr std::size_t most_handed_up = 1536;
/// A stretch merges only what is clear, and leaves the rest to be judged with all faces known.
constexpr float caution = 0.1F;

/// Sorts as the faces do.
using Key = std::array<std::uint64_t, 2>;

Key key_of(const FaceToGroup& face) {
  constexpr std::uint64_t sign = std::uint64_t{1} << 63;
  return {static_cast<std::uint64_t>(face.taken.time_since_epoch().count()) ^ sign, face.photo};
}

std::uint64_t digest_of(std::initializer_list<std::uint64_t> numbers) {
  return XXH3_64bits(numbers.begin(), numbers.size() * sizeof(std::uint64_t));
}

struct Stretch {
  std::vector<Cluster> clusters;
  std::uint64_t digest = linkage_version;
};

/// What the steps within a stretch leave behind.
struct Leavings {
  std::vector<Cluster> set_aside;
  Linkages used;
};

class TimeTree {
 public:
  TimeTree(Faces faces, float same_person, const Linkages& known)
      : faces_(faces),
        same_person_(same_person),
        known_(known),
        most_for_one_thread_(std::max<std::size_t>(4 * most_faces_in_stretch,
                                                   faces.size() / (4 * usable_cores()))) {}

  Stretch link(std::span<const FaceIndex> chosen, float threshold, Leavings& leavings) const {
    return chosen.size() > most_faces_in_stretch ? link_halves(chosen, threshold, leavings)
                                                 : link_faces(chosen, threshold, leavings);
  }

 private:
  Stretch link_faces(std::span<const FaceIndex> chosen, float threshold, Leavings& leavings) const {
    Stretch stretch{.digest =
                        digest_of({linkage_version, std::bit_cast<std::uint32_t>(threshold)})};
    for (const FaceIndex index : chosen) {
      const FaceToGroup& face = *faces_[index];
      const auto& [scale, values] = face.vector;
      stretch.digest = digest_of(
          {stretch.digest, face.photo, XXH3_64bits(values.data(), values.size()),
           std::bit_cast<std::uint32_t>(scale), std::bit_cast<std::uint32_t>(face.quality)});
    }
    const auto& labels = recall(stretch.digest, chosen.size(), leavings, [&] {
      std::vector<Cluster> singles(chosen.size());
      std::ranges::transform(chosen, singles.begin(),
                             [this](FaceIndex face) { return Cluster::of(faces_, face); });
      return link_by_average(faces_, singles, threshold);
    });
    std::vector<std::size_t> places(labels.size());
    for (std::size_t index = 0; index < labels.size(); ++index) {
      if (labels[index] == index) {
        places[index] = stretch.clusters.size();
        stretch.clusters.push_back(Cluster::of(faces_, chosen[index]));
      } else {
        stretch.clusters[places[labels[index]]].add(faces_, chosen[index]);
      }
    }
    return stretch;
  }

  Stretch link_halves(std::span<const FaceIndex> chosen, float threshold,
                      Leavings& leavings) const {
    const std::size_t half = first_half(chosen);
    const bool is_large = chosen.size() > most_for_one_thread_;
    Leavings apart;
    auto late =
        std::async(is_large ? std::launch::async | std::launch::deferred : std::launch::deferred,
                   [&] { return hand_up(chosen.subspan(half), is_large ? apart : leavings); });
    Stretch whole = hand_up(chosen.first(half), leavings);
    Stretch second = late.get();
    std::ranges::move(apart.set_aside, std::back_inserter(leavings.set_aside));
    leavings.used.merge(apart.used);

    std::vector<Cluster>& clusters = whole.clusters;
    std::ranges::move(second.clusters, std::back_inserter(clusters));
    whole.digest =
        digest_of({whole.digest, second.digest, std::bit_cast<std::uint32_t>(threshold)});
    const auto& labels = recall(whole.digest, clusters.size(), leavings,
                                [&] { return link_by_average(faces_, clusters, threshold); });
    for (std::size_t index = 0; index < labels.size(); ++index) {
      if (labels[index] != index) {
        clusters[labels[index]].absorb(clusters[index]);
      }
    }
    std::erase_if(clusters, [](const Cluster& cluster) { return cluster.members.empty(); });
    return whole;
  }

  Stretch hand_up(std::span<const FaceIndex> part, Leavings& leavings) const {
    Stretch stretch = link(part, same_person_ + caution, leavings);
    std::vector<Cluster>& clusters = stretch.clusters;
    if (clusters.size() > most_handed_up) {
      // Of single faces, the good ones are the likelier to be of someone who matters.
      std::ranges::stable_sort(clusters, std::greater{}, [](const Cluster& cluster) {
        return std::pair(cluster.size(), cluster.total_quality);
      });
      std::ranges::move(std::span(clusters).subspan(most_handed_up),
                        std::back_inserter(leavings.set_aside));
      clusters.resize(most_handed_up);
    }
    return stretch;
  }

  /// Splits at the highest bit in which the keys differ, which more faces seldom move.
  [[nodiscard]] std::size_t first_half(std::span<const FaceIndex> chosen) const {
    const Key first = key_of(*faces_[chosen.front()]);
    const Key last = key_of(*faces_[chosen.back()]);
    const std::size_t word = first[0] != last[0] ? 0 : 1;
    if (first == last) {
      return chosen.size() / 2;
    }
    const std::uint64_t bit = std::bit_floor(first[word] ^ last[word]);
    const auto is_early = [&](FaceIndex face) { return (key_of(*faces_[face])[word] & bit) == 0; };
    return std::ranges::partition_point(chosen, is_early) - chosen.begin();
  }

  /// The labels of a step, which are worked out only if it has not been taken before.
  template <typename WorkOut>
  const std::vector<std::uint16_t>& recall(std::uint64_t step, std::size_t count,
                                           Leavings& leavings, const WorkOut& work_out) const {
    const auto digest = static_cast<std::int64_t>(step);
    const auto known = known_.find(digest);
    return leavings.used[digest] =
               known != known_.end() && fit(known->second, count) ? known->second : work_out();
  }

  /// Stored labels may have been damaged.
  static bool fit(const std::vector<std::uint16_t>& labels, std::size_t count) {
    return labels.size() == count &&
           std::ranges::all_of(std::views::iota(std::size_t{0}, count), [&](std::size_t index) {
             return labels[index] <= index && labels[labels[index]] == labels[index];
           });
  }

  Faces faces_;
  float same_person_;
  const Linkages& known_;
  std::size_t most_for_one_thread_;
};

/// How many faces of a cluster had a number.
struct Votes {
  int count = 0;
  FaceGroup number{};
  std::uint32_t cluster = 0;
};

/// Most first. Nearly all of a cluster's faces agree, so the first number met is kept at hand.
std::vector<Votes> count_votes(std::span<const Assignment> assignments,
                               std::span<const std::uint32_t> order, std::size_t cluster_count,
                               std::span<const FaceMembership> memberships) {
  std::vector<Votes> votes(cluster_count);
  std::map<std::pair<FaceGroup, std::uint32_t>, int> others;
  for (std::size_t face = 0; face < order.size(); ++face) {
    const auto cluster = assignments[face].cluster;
    const auto earlier = memberships[order[face]].group;
    if (!cluster || !earlier) {
      continue;
    }
    if (Votes& first = votes[*cluster]; first.count == 0 || first.number == *earlier) {
      first = {first.count + 1, *earlier, *cluster};
    } else {
      ++others[{*earlier, *cluster}];
    }
  }
  std::erase_if(votes, [](const Votes& some) { return some.count == 0; });
  for (const auto& [claim, count] : others) {
    votes.push_back({count, claim.first, claim.second});
  }
  std::ranges::sort(votes, {}, [](const Votes& some) {
    return std::tuple(-some.count, some.number, some.cluster);
  });
  return votes;
}

/// Each number goes to the cluster that holds the most of the faces that had it. New numbers go to
/// the largest clusters first.
std::vector<std::optional<FaceGroup>> number_clusters(std::span<const Assignment> assignments,
                                                      std::span<const std::uint32_t> order,
                                                      std::size_t cluster_count,
                                                      FaceGrouping& grouping) {
  std::vector<std::optional<FaceGroup>> numbers(cluster_count);
  std::unordered_set<FaceGroup> taken(cluster_count);
  for (const Votes& votes : count_votes(assignments, order, cluster_count, grouping.memberships)) {
    if (!numbers[votes.cluster] && taken.insert(votes.number).second) {
      numbers[votes.cluster] = votes.number;
    }
  }
  std::vector<bool> has_faces(cluster_count);
  for (const Assignment& assignment : assignments) {
    if (assignment.cluster) {
      has_faces[*assignment.cluster] = true;
    }
  }
  for (std::size_t cluster = 0; cluster < cluster_count; ++cluster) {
    if (has_faces[cluster] && !numbers[cluster]) {
      grouping.last_group = FaceGroup{static_cast<std::int64_t>(grouping.last_group) + 1};
      numbers[cluster] = grouping.last_group;
    }
  }
  return numbers;
}

std::vector<std::uint32_t> order_by_content(const std::vector<FaceToGroup>& faces) {
  // Sorting the times alone is much quicker, and leaves only short runs to be sorted in full.
  std::vector<std::pair<std::chrono::local_seconds, std::uint32_t>> times(faces.size());
  for (std::uint32_t index = 0; index < faces.size(); ++index) {
    times[index] = {faces[index].taken, index};
  }
  if (!std::ranges::is_sorted(times)) {
    std::ranges::stable_sort(times);
  }
  std::vector<std::uint32_t> order(faces.size());
  std::ranges::copy(times | std::views::values, order.begin());
  for (std::size_t first = 0, beyond = 0; first < order.size(); first = beyond) {
    while (beyond < order.size() && times[beyond].first == times[first].first) {
      ++beyond;
    }
    std::ranges::sort(std::span(order).subspan(first, beyond - first), {}, [&](std::size_t index) {
      const FaceToGroup& face = faces[index];
      return std::tie(face.photo, face.vector.values, face.quality);
    });
  }
  return order;
}

}  // namespace

void group_faces(FaceGrouping& grouping) {
  const std::vector<std::uint32_t> order = order_by_content(grouping.faces);
  std::vector<const FaceToGroup*> faces;
  std::vector<FaceIndex> good_faces;
  faces.reserve(order.size());
  for (const std::size_t index : order) {
    if (grouping.faces[index].quality >= good_face_quality) {
      good_faces.push_back(static_cast<FaceIndex>(faces.size()));
    }
    faces.push_back(&grouping.faces[index]);
  }

  Leavings leavings;
  const TimeTree tree(faces, grouping.same_person, grouping.linkages);
  std::vector<Cluster> clusters = tree.link(good_faces, grouping.same_person, leavings).clusters;
  grouping.linkages = std::move(leavings.used);
  mend_splits(faces, clusters, grouping.same_person);
  const std::size_t cluster_count = clusters.size() + leavings.set_aside.size();
  const std::vector<Assignment> assignments = attach_loose_faces(
      faces, std::move(clusters), std::move(leavings.set_aside), grouping.same_person);

  grouping.memberships.resize(faces.size());
  const auto numbers = number_clusters(assignments, order, cluster_count, grouping);
  const auto number_of = [&](std::optional<std::uint32_t> cluster) {
    return cluster ? numbers[*cluster] : std::nullopt;
  };
  for (std::size_t face = 0; face < faces.size(); ++face) {
    grouping.memberships[order[face]] = {number_of(assignments[face].cluster),
                                         number_of(assignments[face].near_cluster)};
  }
}

void regroup_faces(FaceStore& store) {
  if (auto grouping = store.outdated_grouping()) {
    group_faces(*grouping);
    store.store(*grouping);
  }
  store.keep_pages();
}

}  // namespace shoebox
