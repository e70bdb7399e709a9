#include "life/story/story.h"

#include <algorithm>
#include <future>
#include <unordered_map>

#include "catalog/row_sets.h"
#include "life/story/amendments.h"
#include "life/story/bursts.h"
#include "life/story/homes.h"
#include "life/story/trips.h"
#include "life/story/visits.h"

namespace shoebox {
namespace {

constexpr std::size_t frames_worth_a_thread = 5000;

Labels stored_events(Frames frames, const Snapshot& snapshot) {
  Labels labels(frames.size(), no_label);
  std::unordered_map<std::uint32_t, std::uint32_t> first_frames;
  for (std::size_t index = 0; index < frames.size(); ++index) {
    if (const auto event = snapshot.event(frames[index].row)) {
      labels[index] = first_frames.try_emplace(*event, index).first->second;
    }
  }
  return labels;
}

Episodes collect(const Labels& labels, std::span<const Row> rows, Row row_limit) {
  Episodes episodes{.index_by_row = std::vector(row_limit, Episodes::none)};
  std::vector index_by_label(rows.size(), Episodes::none);
  std::vector<std::uint32_t> sizes;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (labels[index] == no_label) {
      continue;
    }
    std::uint32_t& episode = index_by_label[labels[index]];
    if (episode == Episodes::none) {
      episode = sizes.size();
      sizes.push_back(0);
    }
    ++sizes[episode];
    episodes.index_by_row[rows[index]] = episode;
  }
  // With room for the undated photos, which are bursts too.
  episodes.all.reserve(sizes.size() + row_limit - rows.size());
  for (const std::uint32_t size : sizes) {
    episodes.all.emplace_back().rows.reserve(size);
  }
  for (const Row row : rows) {
    if (const auto episode = episodes.index_of(row)) {
      episodes.all[*episode].rows.push_back(row);
    }
  }
  return episodes;
}

/// A photo of unknown date is a burst by itself, after all the others.
void add_undated(Episodes& bursts, const Snapshot& snapshot) {
  for_each_row(snapshot.all(), [&](Row row) {
    if (!bursts.index_of(row)) {
      bursts.index_by_row[row] = bursts.all.size();
      bursts.all.push_back({.rows = {row}});
    }
  });
}

}  // namespace

Outline outline_of(const Snapshot& snapshot) {
  const std::vector<Frame> frames = frames_of(snapshot);
  Outline outline{.rows = std::vector<Row>(frames.size())};
  std::ranges::transform(frames, outline.rows.begin(), &Frame::row);
  // Bursts go by pictures, and take as long as all that goes by positions.
  const auto policy =
      frames.size() < frames_worth_a_thread ? std::launch::deferred : std::launch::async;
  std::future<void> by_pictures = std::async(policy, [&] {
    outline.bursts = find_bursts(frames, snapshot);
    outline.events = stored_events(frames, snapshot);
  });
  const Areas areas = find_areas(frames);
  outline.visits = find_visits(frames);
  outline.homes = find_homes(frames, areas);
  outline.at_home = photos_in_home_town(frames, outline.homes, snapshot);
  outline.trips = find_trips(frames, areas, outline.homes);
  by_pictures.get();
  return outline;
}

Story story_from(Outline outline, const Snapshot& snapshot, std::span<const Note> notes) {
  const auto episodes = [&](const Labels& labels) {
    return collect(labels, outline.rows, snapshot.row_limit());
  };
  const auto amended = [&](EpisodeKind kind, Labels& labels) {
    amend_labels(labels, kind, outline.rows, snapshot, notes);
    Episodes all = episodes(labels);
    add_titles(all, kind, snapshot, notes);
    return all;
  };
  Story story{.bursts = episodes(outline.bursts),
              .events = amended(EpisodeKind::event, outline.events),
              .visits = episodes(outline.visits),
              .trips = amended(EpisodeKind::trip, outline.trips),
              .homes = std::move(outline.homes),
              .at_home = std::move(outline.at_home)};
  add_undated(story.bursts, snapshot);
  return story;
}

Story derive_story(const Snapshot& snapshot, std::span<const Note> notes) {
  return story_from(outline_of(snapshot), snapshot, notes);
}

}  // namespace shoebox
