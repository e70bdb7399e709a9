#include "life/collections/hiding.h"

#include <algorithm>

#include "catalog/row_sets.h"
#include "life/collections/marks.h"

namespace shoebox {
namespace {

class VisibleSnapshot final : public Snapshot {
 public:
  VisibleSnapshot(std::shared_ptr<const Snapshot> whole, const RowSet& hidden)
      : whole_(std::move(whole)),
        hidden_(hidden),
        all_(whole_->all() - hidden),
        embedded_(whole_->embedded() - hidden) {
    for (const PlaceId place : whole_->places()) {
      if (!whole_->in_place(place).isSubset(hidden)) {
        places_.push_back(place);
      }
    }
  }

  [[nodiscard]] Row row_limit() const override { return whole_->row_limit(); }
  [[nodiscard]] const RowSet& all() const override { return all_; }
  [[nodiscard]] ItemId item(Row row) const override { return whole_->item(row); }
  [[nodiscard]] std::optional<Row> row_of(ItemId item) const override {
    const std::optional<Row> row = whole_->row_of(item);
    return row && hidden_.contains(*row) ? std::nullopt : row;
  }
  [[nodiscard]] Moment moment(Row row) const override { return whole_->moment(row); }
  [[nodiscard]] std::optional<std::uint32_t> event(Row row) const override {
    return whole_->event(row);
  }

  [[nodiscard]] std::span<const PlaceId> places() const override { return places_; }
  [[nodiscard]] RowSet in_place(PlaceId place) const override {
    return whole_->in_place(place) - hidden_;
  }

  [[nodiscard]] const std::string& embedding_model() const override {
    return whole_->embedding_model();
  }
  [[nodiscard]] const RowSet& embedded() const override { return embedded_; }
  [[nodiscard]] std::vector<float> embedding(Row row) const override {
    return whole_->embedding(row);
  }
  [[nodiscard]] std::vector<float> similarities(std::span<const float> query,
                                                const RowSet& rows) const override {
    return whole_->similarities(query, rows);
  }
  [[nodiscard]] std::optional<FrameFit> best_frame(std::span<const float> query,
                                                   Row row) const override {
    return whole_->best_frame(query, row);
  }

 private:
  std::shared_ptr<const Snapshot> whole_;
  RowSet hidden_;
  RowSet all_;
  RowSet embedded_;
  std::vector<PlaceId> places_;
};

template <typename Key>
void take_out(const RowSet& hidden, std::map<Key, RowSet>& sets) {
  for (auto& [key, rows] : sets) {
    rows -= hidden;
  }
  std::erase_if(sets, [](const auto& entry) { return entry.second.isEmpty(); });
}

void take_out(const RowSet& hidden, Episodes& episodes) {
  for (Episode& episode : episodes.all) {
    std::erase_if(episode.rows, [&hidden](Row row) { return hidden.contains(row); });
  }
  std::erase_if(episodes.all, [](const Episode& episode) { return episode.rows.empty(); });
  std::ranges::fill(episodes.index_by_row, Episodes::none);
  for (std::uint32_t index = 0; index < episodes.all.size(); ++index) {
    for (const Row row : episodes.all[index].rows) {
      episodes.index_by_row[row] = index;
    }
  }
}

}  // namespace

RowSet hidden_rows(const Catalog& catalog, const Snapshot& snapshot) {
  return rows_of_items(snapshot, read_hidden(catalog));
}

std::shared_ptr<const Snapshot> without(std::shared_ptr<const Snapshot> whole,
                                        const RowSet& hidden) {
  if (hidden.isEmpty()) {
    return whole;
  }
  return std::make_shared<const VisibleSnapshot>(std::move(whole), hidden);
}

People without(People people, const RowSet& hidden) {
  if (hidden.isEmpty()) {
    return people;
  }
  for (Person& person : people.everyone) {
    person.seen -= hidden;
    person.perhaps_seen -= hidden;
  }
  for (const Row row : hidden) {
    if (row < people.face_counts.size()) {
      people.face_counts[row] = 0;
    }
  }
  return people;
}

Traits without(Traits traits, const RowSet& hidden) {
  take_out(hidden, traits.by_kind);
  take_out(hidden, traits.by_camera);
  take_out(hidden, traits.by_rating);
  take_out(hidden, traits.by_album);
  traits.favourites -= hidden;
  return traits;
}

Story without(Story story, const RowSet& hidden) {
  if (!hidden.isEmpty()) {
    for (Episodes* episodes : {&story.bursts, &story.events, &story.visits, &story.trips}) {
      take_out(hidden, *episodes);
    }
    story.at_home -= hidden;
  }
  return story;
}

}  // namespace shoebox
