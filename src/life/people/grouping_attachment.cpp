#include <algorithm>
#include <atomic>
#include <unordered_map>

#include "base/cores.h"
#include "base/teamwork.h"
#include "life/people/grouping_clusters.h"

namespace shoebox::clustering {
namespace {

/// A loose face is compared with this many of the library's largest clusters, and of its event's.
constexpr std::size_t most_regulars = 1024;
constexpr std::size_t most_in_event = 256;
/// How much less alike a face may be, if the person is at the same event.
constexpr float event_allowance = 0.05F;

/// How much more alike a poor face must be to join a cluster. Poor faces resemble each other
/// whoever they are of, so a cluster of middling faces would gather them all.
float wariness_of(const Cluster& cluster) {
  constexpr float clear_quality = 0.75F;
  return std::max(0.0F, clear_quality - cluster.total_quality / static_cast<float>(cluster.size()));
}

struct Offer {
  /// Above the threshold that applies. Below zero, the piece is only near.
  float margin = 0;
  std::uint32_t piece = 0;
  std::uint32_t host = 0;
};

/// The faces of each event, and those of none in lots of a handy size.
std::vector<std::vector<FaceIndex>> in_lots(Faces faces) {
  constexpr std::size_t most_without_event = 512;
  std::vector<std::vector<FaceIndex>> lots;
  std::unordered_map<std::optional<std::int64_t>, std::size_t> places;
  for (FaceIndex face = 0; face < faces.size(); ++face) {
    auto& place = places.try_emplace(faces[face]->event, lots.size()).first->second;
    if (place == lots.size() || (!faces[face]->event && lots[place].size() == most_without_event)) {
      place = lots.size();
      lots.emplace_back();
    }
    lots[place].push_back(face);
  }
  return lots;
}

/// Keeps the best few offers of each piece.
void drop_poor_offers(std::vector<Offer>& offers) {
  constexpr std::size_t most_offers = 4;
  std::ranges::stable_sort(
      offers, {}, [](const Offer& offer) { return std::pair(offer.piece, -offer.margin); });
  std::vector<Offer> kept;
  for (std::size_t index = 0; index < offers.size(); ++index) {
    if (index < most_offers || offers[index - most_offers].piece != offers[index].piece) {
      kept.push_back(offers[index]);
    }
  }
  offers = std::move(kept);
}

/// A piece is what may join a host. Every cluster is both, the largest first, and the pieces go on
/// with a number for each face, which the poor ones use. Hosts are judged as they were before
/// anything joined them, so that one weak match cannot lead to another.
class Attachment {
 public:
  /// `is_loose` is set for the first face of each cluster that may join another.
  Attachment(Faces faces, std::vector<Cluster> hosts, std::vector<bool> is_loose, float same_person)
      : faces_(faces),
        hosts_(std::move(hosts)),
        is_loose_(std::move(is_loose)),
        means_(hosts_),
        regulars_(means_.all().first(std::min(hosts_.size(), most_regulars)), dimensions_of(faces)),
        model_{.same_person = same_person},
        assignments_(faces.size()),
        has_guests_(hosts_.size()) {
    for (std::uint32_t host = 0; host < hosts_.size(); ++host) {
      for (const FaceIndex face : hosts_[host].members) {
        assignments_[face].cluster = host;
      }
    }
  }

  void make_offers() {
    constexpr std::size_t faces_per_thread = 5000;
    const auto lots = in_lots(faces_);
    std::vector<std::vector<Offer>> offers(lots.size());
    std::atomic<std::size_t> next = 0;
    run_together(std::clamp<std::size_t>(faces_.size() / faces_per_thread, 1, usable_cores()),
                 [&](std::size_t, Meeting&) {
                   for (std::size_t lot = next++; lot < lots.size(); lot = next++) {
                     offers[lot] = offers_for(lots[lot]);
                   }
                 });
    for (const std::vector<Offer>& some : offers) {
      offers_.insert(offers_.end(), some.begin(), some.end());
    }
  }

  /// The best offers are taken first, so the likeliest face of a photo gets the person.
  std::vector<Assignment> settle() {
    std::ranges::stable_sort(
        offers_, {}, [](const Offer& offer) { return std::pair(-offer.margin, offer.piece); });
    for (const Offer& offer : offers_) {
      if (!is_possible(offer)) {
        continue;
      }
      if (offer.margin >= 0) {
        join(offer);
      } else if (auto& near = assignments_[first_of(offer.piece)].near_cluster; !near) {
        near = offer.host;
      }
    }
    return std::move(assignments_);
  }

 private:
  [[nodiscard]] bool is_poor(std::uint32_t piece) const { return piece >= hosts_.size(); }

  [[nodiscard]] FaceIndex first_of(std::uint32_t piece) const {
    return is_poor(piece) ? piece - hosts_.size() : hosts_[piece].members.front();
  }

  [[nodiscard]] std::vector<FaceIndex> members_of(std::uint32_t piece) const {
    return is_poor(piece) ? std::vector{first_of(piece)} : hosts_[piece].members;
  }

  /// The largest clusters that have a face there.
  [[nodiscard]] std::vector<std::uint32_t> hosts_in(std::span<const FaceIndex> event) const {
    std::vector<std::uint32_t> present;
    for (const FaceIndex face : event) {
      if (const auto host = assignments_[face].cluster) {
        present.push_back(*host);
      }
    }
    std::ranges::sort(present);
    present.erase(std::ranges::unique(present).begin(), present.end());
    present.resize(std::min(present.size(), most_in_event));
    return present;
  }

  void consider(std::uint32_t piece, std::uint32_t host, float cosine, bool is_present,
                std::vector<Offer>& offers) const {
    const bool is_single = is_poor(piece) || hosts_[piece].size() == 1;
    const bool may_be_near = is_single && hosts_[host].size() > 1;
    cosine -= is_poor(piece) ? wariness_of(hosts_[host]) : 0;
    const float margin =
        cosine + (may_be_near && is_present ? event_allowance : 0) - model_.same_person;
    if (host < piece && (margin >= 0 || (may_be_near && cosine >= model_.perhaps_same_person()))) {
      offers.push_back({margin, piece, host});
    }
  }

  /// For the pieces whose first faces are in the lot.
  [[nodiscard]] std::vector<Offer> offers_for(std::span<const FaceIndex> lot) const {
    std::vector<std::uint32_t> pieces;
    std::vector<VectorView> looks;
    for (const FaceIndex face : lot) {
      if (const auto cluster = assignments_[face].cluster; cluster && is_loose_[face]) {
        pieces.push_back(*cluster);
        looks.push_back(means_.all()[*cluster]);
      } else if (faces_[face]->quality < good_face_quality && faces_[face]->vector.scale > 0) {
        pieces.push_back(hosts_.size() + face);
        looks.push_back(view_of(faces_[face]->vector));
      }
    }
    const float least = model_.perhaps_same_person();
    std::vector<Offer> offers;
    for (const VectorMatch& match : regulars_.find(looks, least)) {
      consider(pieces[match.query], match.index, match.product, false, offers);
    }
    if (!pieces.empty() && faces_[lot.front()]->event) {
      const std::vector<std::uint32_t> present = hosts_in(lot);
      std::vector<VectorView> means(present.size());
      std::ranges::transform(present, means.begin(), [&](auto host) { return means_.all()[host]; });
      for (const VectorMatch& match :
           PackedVectors(means, dimensions_of(faces_)).find(looks, least)) {
        consider(pieces[match.query], present[match.index], match.product, true, offers);
      }
    }
    drop_poor_offers(offers);
    return offers;
  }

  [[nodiscard]] bool has_moved(std::uint32_t piece) const {
    const auto cluster = assignments_[first_of(piece)].cluster;
    return cluster && *cluster != piece;
  }

  [[nodiscard]] bool is_possible(const Offer& offer) const {
    const auto is_beside_host = [&](FaceIndex face) {
      return std::ranges::any_of(in_photo_of(faces_, face), [&](FaceIndex other) {
        return assignments_[other].cluster == offer.host;
      });
    };
    const bool is_host = !is_poor(offer.piece) && has_guests_[offer.piece];
    return !is_host && !has_moved(offer.piece) && !has_moved(offer.host) &&
           std::ranges::none_of(members_of(offer.piece), is_beside_host);
  }

  void join(const Offer& offer) {
    has_guests_[offer.host] = true;
    for (const FaceIndex face : members_of(offer.piece)) {
      assignments_[face].cluster = offer.host;
    }
  }

  Faces faces_;
  std::vector<Cluster> hosts_;
  std::vector<bool> is_loose_;
  Means means_;
  PackedVectors regulars_;
  FaceModelFacts model_;
  std::vector<Assignment> assignments_;
  std::vector<bool> has_guests_;
  std::vector<Offer> offers_;
};

}  // namespace

std::vector<Assignment> attach_loose_faces(Faces faces, std::vector<Cluster> linked,
                                           std::vector<Cluster> set_aside, float same_person) {
  std::vector<bool> is_loose(faces.size());
  for (const Cluster& cluster : linked) {
    is_loose[cluster.members.front()] = cluster.size() == 1;
  }
  for (Cluster& cluster : set_aside) {
    is_loose[cluster.members.front()] = true;
    linked.push_back(std::move(cluster));
  }
  std::ranges::stable_sort(linked, std::greater{}, &Cluster::size);

  Attachment attachment(faces, std::move(linked), std::move(is_loose), same_person);
  attachment.make_offers();
  return attachment.settle();
}

}  // namespace shoebox::clustering
