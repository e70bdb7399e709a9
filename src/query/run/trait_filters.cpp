#include "query/run/trait_filters.h"

#include <algorithm>
#include <cctype>
#include <sstream>

#include "catalog/row_sets.h"
#include "life/story/story.h"
#include "life/traits.h"
#include "life/words/label_search.h"
#include "life/writing.h"
#include "query/run/indexes/geography.h"
#include "world/folding.h"

namespace shoebox {
namespace {

/// Whether each of the words is a whole word of the text. Chinese has no spaces to go by.
bool holds_words(std::string_view text, std::string_view words) {
  const std::string spaced = " " + name_key(text) + " ";
  std::istringstream wanted(name_key(words));
  bool has_any = false;
  for (std::string word; wanted >> word; has_any = true) {
    const bool is_spaced = std::isalnum(static_cast<unsigned char>(word.front())) != 0;
    if (spaced.find(is_spaced ? " " + word + " " : word) == std::string::npos) {
      return false;
    }
  }
  return has_any;
}

}  // namespace

RowSet photos_meeting(Life& life, const Chosen& chosen) {
  return rows_of_items(life.snapshot(), chosen.items);
}

RowSet photos_meeting(Life& life, const Located&) {
  return Geography::of(life).located();
}

RowSet photos_meeting(Life& life, const Reads& reads) {
  return life.writing().pictures_with(reads.words);
}

RowSet photos_meeting(Life& life, const Labelled& label) {
  RowSet rows = life.writing().labelled_with(label.words);
  const words::LabelSearch in_title(label.words);
  for (const Episodes* episodes : {&life.story().events, &life.story().trips}) {
    for (const Episode& episode : episodes->all) {
      if (!episode.given_title.empty() && in_title.is_in_name(episode.given_title)) {
        rows.addMany(episode.rows.size(), episode.rows.data());
      }
    }
  }
  return rows;
}

RowSet photos_meeting(Life& life, const InAlbum& album) {
  RowSet rows;
  for (const auto& [name, members] : life.traits().by_album) {
    if (fold(name) == fold(album.name)) {
      rows |= members;
    }
  }
  return rows;
}

RowSet photos_meeting(Life& life, const InArea& area) {
  const Snapshot& snapshot = life.snapshot();
  return rows_where(Geography::of(life).between_latitudes(area.south, area.north, snapshot.all()),
                    [&](Row row) { return area.holds(*snapshot.moment(row).position); });
}

RowSet photos_meeting(Life& life, const AtHome&) {
  return life.story().at_home;
}

RowSet photos_meeting(Life& life, const OfKind& kind) {
  const auto& by_kind = life.traits().by_kind;
  return by_kind.contains(kind.kind) ? by_kind.at(kind.kind) : RowSet{};
}

RowSet photos_meeting(Life& life, const FromCamera& camera) {
  RowSet rows;
  for (const auto& [name, taken] : life.traits().by_camera) {
    if (holds_words(name, camera.words)) {
      rows |= taken;
    }
  }
  return rows;
}

RowSet photos_meeting(Life& life, const Rated& rated) {
  RowSet rows;
  for (const auto& [stars, with_stars] : life.traits().by_rating) {
    if (stars >= rated.least_stars) {
      rows |= with_stars;
    }
  }
  return rows;
}

RowSet photos_meeting(Life& life, const Favourite&) {
  return life.traits().favourites;
}

}  // namespace shoebox
