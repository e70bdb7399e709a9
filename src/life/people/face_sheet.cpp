#include "life/people/face_sheet.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <unordered_map>

#include "catalog/read/face_pages.h"
#include "catalog/search/quantised.h"

namespace shoebox {

void MeanFace::add(std::span<const float> vector) {
  if (sum_.empty()) {
    sum_.resize(vector.size());
  }
  if (!vector.empty() && vector.size() == sum_.size()) {
    std::ranges::transform(sum_, vector, sum_.begin(), std::plus());
    ++count_;
  }
}

float MeanFace::cosine(const MeanFace& other) const {
  if (count_ == 0 || sum_.size() != other.sum_.size()) {
    return 0;
  }
  return std::transform_reduce(sum_.begin(), sum_.end(), other.sum_.begin(), 0.0F) /
         static_cast<float>(count_ * other.count_);
}

FaceSheet::FaceSheet(const Catalog& catalog, const Snapshot& snapshot)
    : catalog_(&catalog), model_(read_face_model(catalog)), faces_(read_faces(catalog)) {
  rows_.reserve(faces_.size());
  std::erase_if(faces_, [&](const StoredFace& face) {
    const auto row = snapshot.row_of(face.item);
    if (row) {
      rows_.push_back(*row);
    }
    return !row;
  });
  constexpr std::uint64_t mixer = 0x100000001B3;
  std::unordered_map<FaceGroup, FaceList> groups;
  for (FaceIndex index = 0; index < faces_.size(); ++index) {
    if (const StoredFace& face = faces_[index]; face.group) {
      groups[*face.group].push_back(index);
      grouping_ = (grouping_ ^ static_cast<std::uint64_t>(face.id)) * mixer;
      grouping_ = (grouping_ ^ static_cast<std::uint64_t>(*face.group)) * mixer;
    }
  }
  groups_.insert(std::make_move_iterator(groups.begin()), std::make_move_iterator(groups.end()));
}

FaceList FaceSheet::in_item(ItemId item) const {
  const auto found = std::ranges::equal_range(faces_, item, {}, &StoredFace::item);
  FaceList faces(found.size());
  std::iota(faces.begin(), faces.end(), found.begin() - faces_.begin());
  std::ranges::sort(faces, {}, [this](FaceIndex face) { return faces_[face].box.left; });
  return faces;
}

std::optional<FaceIndex> FaceSheet::at(ItemId item, const Box& box) const {
  std::optional<FaceIndex> best;
  double most_shared = 0.25;
  for (const FaceIndex face : in_item(item)) {
    if (const double shared = shared_fraction(faces_[face].box, box); shared > most_shared) {
      most_shared = shared;
      best = face;
    }
  }
  return best;
}

FaceList FaceSheet::sample(const FaceList& faces, std::size_t count) const {
  if (faces.size() <= count) {
    return faces;
  }
  FaceList chosen;
  for (std::size_t stretch = 0; stretch < count; ++stretch) {
    chosen.push_back(
        *std::ranges::max_element(faces.begin() + stretch * faces.size() / count,
                                  faces.begin() + (stretch + 1) * faces.size() / count, {},
                                  [this](FaceIndex face) { return faces_[face].quality; }));
  }
  return chosen;
}

std::vector<std::vector<float>> FaceSheet::vectors(const FaceList& faces) const {
  std::vector<FaceId> ids(faces.size());
  std::ranges::transform(faces, ids.begin(), [this](FaceIndex face) { return faces_[face].id; });
  return read_face_vectors(*catalog_, ids);
}

MeanFace FaceSheet::mean(const FaceList& faces) const {
  MeanFace mean;
  for (const std::vector<float>& vector : vectors(faces)) {
    mean.add(vector);
  }
  return mean;
}

std::vector<MeanFace> FaceSheet::each(const FaceList& faces) const {
  std::vector<MeanFace> means;
  for (const std::vector<float>& vector : vectors(faces)) {
    means.emplace_back().add(vector);
  }
  return means;
}

void FaceSheet::visit_vectors(const FaceList& faces, const VisitVector& visit) const {
  auto next = faces.begin();
  const auto key_of = [](const auto& face) { return std::pair(face.item, face.id); };
  visit_face_pages(*catalog_, FaceVectors::wanted, [&](const FacePage& page) {
    for (std::size_t index = 0; index < page.faces.size(); ++index) {
      const PagedFace& face = page.faces[index];
      while (next != faces.end() && key_of(faces_[*next]) < key_of(face)) {
        ++next;
      }
      if (next != faces.end() && faces_[*next].id == face.id && face.scale >= 0 &&
          std::cmp_equal(page.dimensions, model_->dimensions)) {
        visit(next - faces.begin(), face.scale, page.vector_of(index));
      }
    }
  });
}

void FaceSheet::compare(std::vector<PortraitVector>& portraits) const {
  constexpr std::size_t faces_compared = 16;
  std::vector<std::pair<PortraitVector*, Quantised<std::int16_t>>> stale;
  for (PortraitVector& portrait : portraits) {
    if (portrait.is_face && portrait.grouping != grouping()) {
      portrait.grouping = grouping();
      portrait.likenesses.clear();
      if (model_ && portrait.model == model_->name &&
          std::ssize(portrait.vector) == model_->dimensions) {
        stale.emplace_back(&portrait, quantise_query(portrait.vector));
      }
    }
  }
  if (stale.empty()) {
    return;
  }
  // Each typical face, with the place of its group.
  std::vector<std::pair<FaceIndex, std::size_t>> typical;
  for (std::size_t place = 0; const auto& [group, faces] : groups_) {
    for (const FaceIndex face : sample(faces, faces_compared)) {
      typical.emplace_back(face, place);
    }
    ++place;
  }
  std::ranges::sort(typical);
  FaceList chosen(typical.size());
  std::ranges::copy(typical | std::views::keys, chosen.begin());

  std::vector<int> counts(groups_.size());
  std::vector<float> sums(groups_.size() * stale.size());
  visit_vectors(chosen, [&](std::size_t index, float scale, std::span<const std::int8_t> values) {
    const std::size_t place = typical[index].second;
    const std::int8_t* vector = values.data();
    ++counts[place];
    for (float* sum = &sums[place * stale.size()]; const auto& [portrait, look] : stale) {
      std::int32_t product = 0;
      dot_products(look.values, {&vector, 1}, {&product, 1});
      *sum++ += scale * look.scale * static_cast<float>(product);
    }
  });
  for (std::size_t place = 0; const auto& [group, faces] : groups_) {
    for (const float* sum = &sums[place * stale.size()]; const auto& [portrait, look] : stale) {
      const float cosine = *sum++ / static_cast<float>(std::max(1, counts[place]));
      if (cosine >= model_->perhaps_same_person()) {
        portrait->likenesses.push_back({group, cosine});
      }
    }
    ++place;
  }
}

}  // namespace shoebox
