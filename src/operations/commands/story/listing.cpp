#include <fmt/format.h>

#include "base/counting.h"
#include "catalog/row_sets.h"
#include "operations/commands/browsing/grid.h"
#include "operations/commands/story/story.h"
#include "operations/photos.h"
#include "operations/searching.h"
#include "operations/workspace.h"
#include "query/profile/itinerary.h"
#include "query/profile/narrator.h"
#include "query/profile/occasions.h"

namespace shoebox {
namespace {

std::string time_taken(Row row, const Snapshot& snapshot) {
  const Moment moment = snapshot.moment(row);
  return iso_time(moment.local, moment.precision == TimePrecision::second);
}

/// Below the title, clear of the id.
std::string indented(const std::string& text) {
  return std::string(9, ' ') + text;
}

void add_legs(const Episode& trip, const Snapshot& snapshot, JsonObject& object,
              std::vector<std::string>& lines) {
  std::vector<JsonObject> legs;
  for (const Leg& leg : legs_of(trip, snapshot)) {
    const std::string place = leg.town.in_words();
    lines.push_back(indented(place.empty() ? "Place unknown" : place));
    std::vector<JsonObject> days;
    for (const TripDay& day : leg.days) {
      const std::vector<std::int64_t> ids = ids_of(snapshot, day.rows);
      days.push_back(JsonObject().text("date", iso_time(day.day, false)).integers("photos", ids));
      lines.push_back(indented(fmt::format("  {}: {}, from id {}", days_in_words(day.day, day.day),
                                           counted(ids.size(), "photo"), ids.front())));
    }
    legs.push_back(JsonObject().text_or_null("place", place).objects("days", days));
  }
  object.objects("legs", legs);
}

void add_surroundings(EpisodeKind kind, std::size_t index, Life& life, Narrator& narrator,
                      JsonObject& object) {
  const std::vector<Episode>& all = episodes_of(life.story(), kind).all;
  const auto id_at = [&](std::size_t place) {
    return place < all.size() ? std::optional(id_of(all[place].rows.front(), life.snapshot()))
                              : std::nullopt;
  };
  object.integer("previous", index > 0 ? id_at(index - 1) : std::nullopt)
      .integer("next", id_at(index + 1));
  if (kind != EpisodeKind::event) {
    return;
  }
  if (const auto during = life.story().trips.index_of(all[index].rows.front())) {
    const Episode& trip = life.story().trips.all[*during];
    object.object("trip", JsonObject()
                              .integer("id", id_of(trip.rows.front(), life.snapshot()))
                              .text("title", narrator.of_trip(trip).title));
  } else {
    object.text_or_null("trip", "");
  }
}

std::vector<std::uint32_t> holding_any(const Episodes& episodes, const RowSet& rows) {
  RowSetBuilder indexes;
  std::optional<std::uint32_t> last;
  for_each_row(rows, [&](Row row) {
    if (const auto index = episodes.index_of(row); index && std::exchange(last, index) != index) {
      indexes.add(*index);
    }
  });
  return list_of(indexes.take());
}

}  // namespace

const sight::Scenery* scenery_of(Workspace& workspace, const Snapshot& snapshot,
                                 const std::function<void(const std::string&)>& explain) {
  try {
    return snapshot.embedded().isEmpty() ? nullptr : workspace.searcher().sight().scenery();
  } catch (const Error& error) {
    explain(fmt::format("What the pictures show is left out. {}", error.what()));
    return nullptr;
  }
}

std::size_t reply_with_episodes(EpisodeKind kind, const RowSet& rows, Life& life,
                                Workspace& workspace, Reply& reply, const EpisodeListing& listing) {
  const Snapshot& snapshot = life.snapshot();
  std::optional<Narrator> narrator;
  const std::vector<Episode>& all = episodes_of(life.story(), kind).all;
  std::vector<std::uint32_t> indexes = holding_any(episodes_of(life.story(), kind), rows);
  if (listing.is_newest_first) {
    std::ranges::reverse(indexes);
  }
  const auto rest = std::span(indexes).subspan(std::min(listing.offset, indexes.size()));
  for (const std::size_t index : rest.first(std::min(listing.limit, rest.size()))) {
    const Episode& episode = all[index];
    if (!narrator) {
      narrator.emplace(life, scenery_of(workspace, snapshot,
                                        [&](const std::string& why) { reply.remark(why); }));
    }
    const Account account =
        kind == EpisodeKind::event ? narrator->of_event(episode) : narrator->of_trip(episode);
    const std::vector<std::int64_t> ids = ids_of(snapshot, episode.rows);
    JsonObject object;
    object.integer("id", ids.front())
        .text("title", account.title)
        .flag("title_is_given", !episode.given_title.empty())
        .text("summary", account.summary)
        .text_or_null("written_summary", account.written_summary)
        .text("start", time_taken(episode.rows.front(), snapshot))
        .text("end", time_taken(episode.rows.back(), snapshot))
        .text_or_null("place", account.place)
        .texts("people", account.people)
        .texts("tags", account.tags)
        .integer("count", ids.size())
        .integer("cover", cover_of(RowSet(episode.rows.size(), episode.rows.data()), life))
        .text("plan", fmt::format("same({}, photo({}))", name_of(kind), ids.front()))
        .text("node", fmt::format("{}:{}", name_of(kind), ids.front()));
    if (!listing.is_brief) {
      object.integers("photos", ids);
    }
    if (listing.has_surroundings) {
      add_surroundings(kind, index, life, *narrator, object);
    }
    std::vector lines{fmt::format("{:>7}  {}", ids.front(), account.title),
                      indented(account.summary)};
    if (!account.written_summary.empty()) {
      lines.push_back(indented(account.written_summary + " (by a language model)"));
    }
    if (kind == EpisodeKind::trip && !listing.is_brief) {
      add_legs(episode, snapshot, object, lines);
    }
    reply.add(object, lines);
  }
  return indexes.size();
}

}  // namespace shoebox
