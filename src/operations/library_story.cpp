#include <algorithm>

#include <fmt/format.h>

#include "operations/commands/browsing/grid.h"
#include "operations/commands/story/story.h"
#include "operations/searching.h"
#include "operations/workspace.h"
#include "query/profile/itinerary.h"
#include "query/profile/narrator.h"
#include "shoebox/library.h"
#include "shoebox/story.h"

namespace shoebox {
namespace {

void append_ids(const std::vector<Row>& rows, const Snapshot& snapshot,
                std::vector<std::int64_t>& ids) {
  for (const Row row : rows) {
    ids.push_back(id_of(row, snapshot));
  }
}

LifeEvent public_event(EpisodeKind kind, const Episode& episode, Narrator& narrator, Life& life) {
  const Snapshot& snapshot = life.snapshot();
  Account account =
      kind == EpisodeKind::event ? narrator.of_event(episode) : narrator.of_trip(episode);
  const std::int64_t id = id_of(episode.rows.front(), snapshot);
  LifeEvent event{.id = id,
                  .title = std::move(account.title),
                  .title_is_given = !episode.given_title.empty(),
                  .summary = std::move(account.summary),
                  .start = snapshot.moment(episode.rows.front()).local,
                  .end = snapshot.moment(episode.rows.back()).local,
                  .place = std::move(account.place),
                  .people = std::move(account.people),
                  .tags = std::move(account.tags),
                  .cover = cover_of(RowSet(episode.rows.size(), episode.rows.data()), life),
                  .plan = fmt::format("same({}, photo({}))", name_of(kind), id)};
  append_ids(episode.rows, snapshot, event.photos);
  return event;
}

std::vector<TripLeg> public_legs(const Episode& trip, const Snapshot& snapshot) {
  std::vector<TripLeg> legs;
  for (const Leg& leg : legs_of(trip, snapshot)) {
    legs.push_back({leg.town.in_words(), leg.days.front().day, leg.days.back().day});
    for (const TripDay& day : leg.days) {
      append_ids(day.rows, snapshot, legs.back().photos);
    }
  }
  return legs;
}

/// Events are given as trips without legs.
std::vector<Trip> episodes_found(EpisodeKind kind, const std::string& sentence,
                                 Workspace& workspace) {
  std::set<std::int64_t> found;
  if (!sentence.empty()) {
    const SearchResult result = workspace.searcher().search({.text = sentence}, workspace.today());
    for (const Hit& hit : result.matches) {
      found.insert(hit.photo.id);
    }
  }
  Life& life = workspace.life();
  const auto is_wanted = [&](Row row) {
    return sentence.empty() || found.contains(id_of(row, life.snapshot()));
  };
  const auto warn = [&workspace](const std::string& message) {
    if (workspace.options.on_warning) {
      workspace.options.on_warning(message);
    }
  };
  std::optional<Narrator> narrator;
  std::vector<Trip> episodes;
  for (const Episode& episode : episodes_of(life.story(), kind).all) {
    if (std::ranges::none_of(episode.rows, is_wanted)) {
      continue;
    }
    if (!narrator) {
      narrator.emplace(life, scenery_of(workspace, life.snapshot(), warn));
    }
    episodes.push_back({public_event(kind, episode, *narrator, life)});
    if (kind == EpisodeKind::trip) {
      episodes.back().legs = public_legs(episode, life.snapshot());
    }
  }
  return episodes;
}

}  // namespace

std::vector<LifeEvent> Library::events(const std::string& sentence) {
  std::vector<LifeEvent> listed;
  for (Trip& episode : episodes_found(EpisodeKind::event, sentence, *workspace_)) {
    listed.push_back(std::move(episode.whole));
  }
  return listed;
}

std::vector<Trip> Library::trips(const std::string& sentence) {
  return episodes_found(EpisodeKind::trip, sentence, *workspace_);
}

}  // namespace shoebox
