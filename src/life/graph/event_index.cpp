#include "life/graph/event_index.h"

#include <algorithm>

#include "catalog/row_sets.h"
#include "life/people/people_notes.h"
#include "life/story/story.h"

namespace shoebox::graph {

EventIndex::EventIndex(Life& life)
    : snapshot_(life.snapshot()), by_row_(snapshot_.row_limit(), Episodes::none) {
  add_unclaimed(life.story());
  std::ranges::stable_sort(events_, {}, [this](const Event& event) {
    return std::pair(snapshot_.moment(event.first).local, event.first);
  });
  for (std::uint32_t index = 0; index < events_.size(); ++index) {
    for_each_row(events_[index].rows, [&](Row row) { by_row_[row] = index; });
  }
}

void EventIndex::add_unclaimed(const Story& story) {
  std::vector<bool> is_claimed(by_row_.size());
  std::vector<Row> rows;
  for (const Episodes* episodes : {&story.events, &story.visits, &story.bursts}) {
    for (const Episode& episode : episodes->all) {
      rows.clear();
      for (const Row row : episode.rows) {
        if (!is_claimed[row]) {
          is_claimed[row] = true;
          rows.push_back(row);
        }
      }
      if (!rows.empty()) {
        events_.push_back({RowSet(rows.size(), rows.data()), rows.front(), episode.given_title});
      }
    }
  }
}

const Event* EventIndex::holding(Row row) const {
  return by_row_[row] == Episodes::none ? nullptr : &events_[by_row_[row]];
}

std::vector<const Event*> EventIndex::holding_any(const RowSet& rows) const {
  std::vector<const Event*> met;
  for_each_row(rows, [&](Row row) {
    if (const Event* event = holding(row); event && (met.empty() || met.back() != event)) {
      met.push_back(event);
    }
  });
  std::ranges::sort(met);
  met.erase(std::ranges::unique(met).begin(), met.end());
  return met;
}

RowSet EventIndex::begun_on(const std::string& day) const {
  const auto wanted = people_notes::read_day(day);
  if (!wanted) {
    return {};
  }
  const auto first_day = [this](const Event& event) {
    return std::chrono::floor<std::chrono::days>(snapshot_.moment(event.first).local);
  };
  RowSet rows;
  for (const Event& event : std::ranges::equal_range(events_, *wanted, {}, first_day)) {
    if (day_of(snapshot_.moment(event.first)) == day) {
      rows |= event.rows;
    }
  }
  return rows;
}

std::string day_of(const Moment& moment) {
  return moment.precision == TimePrecision::weak
             ? ""
             : people_notes::day_text(std::chrono::floor<std::chrono::days>(moment.local));
}

}  // namespace shoebox::graph
