#include "catalog/search/mapped_snapshot.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <stdexcept>

#include "base/cores.h"
#include "base/teamwork.h"
#include "catalog/search/rows.h"

namespace shoebox {
namespace {

static_assert(longest_segment <= 1 << 16, "A slot must fit in a Location");

/// Fewer rows than this are scored before another thread would have started.
constexpr std::size_t rows_per_thread = 10'000;
constexpr std::size_t rows_per_part = 8192;

}  // namespace

MappedSnapshot::MappedSnapshot(Generation generation, const SearchFiles& files,
                               const MappedSnapshot* previous)
    : generation_(std::move(generation)),
      moments_(previous != nullptr && previous->generation_.moments == generation_.moments
                   ? previous->moments_
                   : std::make_shared<const MomentTable>(files.moments(generation_))),
      all_(moments_->all()) {
  for (const SegmentRange range : generation_.segments) {
    auto open = previous != nullptr ? previous->open_segment(range) : nullptr;
    segments_.push_back(open ? std::move(open)
                             : std::make_shared<VectorSegment>(files.segment(generation_, range)));
  }
  locate_vectors();
  locate_frames();
  if (!embedded_.isEmpty()) {
    model_name_ = generation_.model_name;
  }
}

std::shared_ptr<const VectorSegment> MappedSnapshot::open_segment(SegmentRange range) const {
  const auto found = std::ranges::find(generation_.segments, range);
  return found == generation_.segments.end() ? nullptr
                                             : segments_[found - generation_.segments.begin()];
}

void MappedSnapshot::locate_vectors() {
  locations_.resize(row_limit());
  std::vector<bool> has_vector(row_limit());
  for (std::size_t index = 0; index < segments_.size(); ++index) {
    const VectorSegment& segment = *segments_[index];
    const auto rows = segment.rows();
    for (std::size_t slot = 0; slot < rows.size() && rows[slot] < row_limit(); ++slot) {
      locations_[rows[slot]] = {.segment = static_cast<std::uint16_t>(index),
                                .slot = static_cast<std::uint16_t>(slot)};
      has_vector[rows[slot]] = segment.scale(slot) > 0;
    }
  }
  roaring::BulkContext appending;
  for (Row row = 0; row < row_limit(); ++row) {
    if (has_vector[row]) {
      embedded_.addBulk(appending, row);
    }
  }
  embedded_ &= all_;
  // Both are mostly long runs, which are far quicker to go through.
  embedded_.runOptimize();
  all_.runOptimize();
}

void MappedSnapshot::locate_frames() {
  for (std::size_t index = 0; index < segments_.size(); ++index) {
    const auto rows = segments_[index]->frame_rows();
    for (std::size_t frame = 1; frame < rows.size() && rows[frame] < row_limit(); ++frame) {
      if (rows[frame] == rows[frame - 1] && locations_[rows[frame]].segment == index) {
        with_frames_.add(rows[frame]);
      }
    }
  }
  with_frames_ &= embedded_;
}

ItemId MappedSnapshot::item(Row row) const {
  return item_of_row(row);
}

std::optional<Row> MappedSnapshot::row_of(ItemId item) const {
  const Row row = row_of_item(item);
  return item_of_row(row) == item && all_.contains(row) ? std::optional(row) : std::nullopt;
}

std::vector<float> MappedSnapshot::embedding(Row row) const {
  if (!embedded_.contains(row)) {
    throw std::logic_error("The row has no vector");
  }
  const auto [segment, slot] = locations_[row];
  const float scale = segments_[segment]->scale(slot);
  std::vector<float> vector(generation_.dimensions);
  std::ranges::transform(segments_[segment]->values(slot), vector.begin(),
                         [scale](std::int8_t value) { return scale * value; });
  return vector;
}

std::vector<float> MappedSnapshot::similarities(std::span<const float> query,
                                                const RowSet& rows) const {
  if (rows.isEmpty()) {
    return {};
  }
  if (query.size() != generation_.dimensions || !rows.isSubset(embedded_)) {
    throw std::logic_error("The query is of another model, or a row has no vector");
  }
  const auto quantised = quantise_query(query);
  std::vector<float> scores(rows.cardinality());
  // Threads take small parts in turn, so that one which shares its core holds nobody up.
  std::atomic<std::size_t> next = 0;
  const auto score_parts = [&] {
    std::vector<Row> listed(std::min(rows_per_part, scores.size()));
    for (std::size_t first = 0; (first = next.fetch_add(rows_per_part)) < scores.size();) {
      const std::size_t count = std::min(rows_per_part, scores.size() - first);
      rows.rangeUint32Array(listed.data(), first, count);
      score(quantised.values, quantised.scale, std::span(listed).first(count),
            std::span(scores).subspan(first, count));
    }
  };
  if (const std::size_t wanted = scores.size() / rows_per_thread; wanted > 1) {
    run_together(std::min<std::size_t>(wanted, usable_cores()),
                 [&](std::size_t, Meeting&) { score_parts(); });
  } else {
    score_parts();
  }
  for (const Row video : rows& with_frames_) {
    scores[rows.rank(video) - 1] = score_frames(quantised, video).similarity;
  }
  return scores;
}

std::optional<FrameFit> MappedSnapshot::best_frame(std::span<const float> query, Row row) const {
  if (!with_frames_.contains(row)) {
    return std::nullopt;
  }
  if (query.size() != generation_.dimensions) {
    throw std::logic_error("The query is of another model");
  }
  return score_frames(quantise_query(query), row);
}

FrameFit MappedSnapshot::score_frames(const Quantised<std::int16_t>& query, Row video) const {
  const VectorSegment& segment = *segments_[locations_[video].segment];
  const auto frames = std::ranges::equal_range(segment.frame_rows(), video);
  const std::size_t first = segment.rows().size() + (frames.begin() - segment.frame_rows().begin());
  FrameFit best;
  for (std::size_t slot = first; slot < first + frames.size(); ++slot) {
    const std::int8_t* vector = segment.values(slot).data();
    std::int32_t product = 0;
    dot_products(query.values, {&vector, 1}, {&product, 1});
    const float similarity = segment.scale(slot) * query.scale * static_cast<float>(product);
    if (slot == first || similarity > best.similarity) {
      best = {.time = segment.frame_time(slot), .similarity = similarity};
    }
  }
  return best;
}

void MappedSnapshot::score(std::span<const std::int16_t> query, float query_scale,
                           std::span<const Row> rows, std::span<float> scores) const {
  constexpr std::size_t batch = 512;
  std::array<const std::int8_t*, batch> vectors;
  std::array<std::int32_t, batch> products;
  for (std::size_t first = 0; first < rows.size(); first += batch) {
    const std::size_t count = std::min(batch, rows.size() - first);
    for (std::size_t index = 0; index < count; ++index) {
      const auto [segment, slot] = locations_[rows[first + index]];
      vectors[index] = segments_[segment]->values(slot).data();
      scores[first + index] = segments_[segment]->scale(slot) * query_scale;
    }
    dot_products(query, std::span(vectors).first(count), products);
    for (std::size_t index = 0; index < count; ++index) {
      scores[first + index] *= static_cast<float>(products[index]);
    }
  }
}

}  // namespace shoebox
