#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/utf8.h"
#include "catalog/row_sets.h"
#include "life/collections/albums.h"
#include "life/people/resolving.h"
#include "life/people/role_vocabulary.h"
#include "life/story/story.h"
#include "life/traits.h"
#include "operations/commands/browsing/browsing.h"
#include "operations/commands/browsing/grid.h"
#include "operations/workspace.h"
#include "world/atlas.h"
#include "world/folding.h"

namespace shoebox {
namespace {

constexpr std::size_t usual_count = 8;
constexpr std::size_t longest_text = 2000;
/// No name is longer, so no more of the text's end can be the start of one.
constexpr std::size_t longest_tail = 200;
/// Before anything is typed, no kind crowds out the others.
constexpr std::size_t most_of_a_kind_unasked = 3;

/// By a character's first byte.
bool is_chinese(char byte) {
  return static_cast<unsigned char>(byte) >= 0xE3;
}

/// "With" is followed by no place, and "in" by no person.
bool can_follow(std::string_view words, std::string_view kind) {
  const std::string before = " " + fold(words);
  const auto ends_with_any = [&before](std::initializer_list<std::string_view> endings) {
    return std::ranges::any_of(endings, [&](auto ending) { return before.ends_with(ending); });
  };
  if (kind == "place") {
    return !ends_with_any({" with ", " without ", " my ", " our "});
  }
  return (kind != "person" && kind != "role") || !ends_with_any({" in ", " trip to ", "在"});
}

/// How the end of the text begins a name.
struct Fit {
  /// Where in the text the name would start.
  std::size_t start = 0;
  /// As for a family name.
  bool is_of_later_word = false;
};

/// The ends of a text that may be the start of a name: from each word, and each Chinese character.
class Tails {
 public:
  explicit Tails(std::string_view text) {
    bool follows_gap = true;
    for (std::size_t offset = 0; offset < text.size(); ++offset) {
      if ((text[offset] & 0xC0) == 0x80) {
        continue;
      }
      const bool is_gap = std::string_view(" \t,;(\"").find(text[offset]) != std::string::npos;
      if (!is_gap && (follows_gap || is_chinese(text[offset])) &&
          text.size() - offset <= longest_tail) {
        tails_.emplace_back(offset, fold(text.substr(offset)));
      }
      follows_gap = is_gap || is_chinese(text[offset]);
    }
    is_unasked = text.find_first_not_of(" \t") == std::string_view::npos;
  }

  /// That of the longest tail. Before anything is typed, every name fits.
  [[nodiscard]] std::optional<Fit> fit(std::string_view name) const {
    if (name.empty() || is_unasked) {
      return name.empty() ? std::nullopt : std::optional(Fit{});
    }
    const std::string folded = fold(name);
    for (const auto& [start, tail] : tails_) {
      if (folded.starts_with(tail)) {
        return Fit{start, false};
      }
      if (tail.size() > 1 && folded.find(" " + tail) != std::string::npos) {
        return Fit{start, true};
      }
    }
    return std::nullopt;
  }

  bool is_unasked = false;

 private:
  std::vector<std::pair<std::size_t, std::string>> tails_;
};

struct Suggestion {
  Fit fit;
  std::string_view kind;
  std::string label;
  /// Empty for a living album, which is not run to be suggested.
  std::optional<RowSet> rows;
  /// What goes into the box, where that is not the label.
  std::string words;
};

class Gatherer {
 public:
  Gatherer(const Tails& tails, Life& life) : tails_(tails), life_(life) {}

  void add_people() {
    for (const Person& person : life_.people().nameable()) {
      std::vector<std::string> names{person.name};
      std::ranges::copy(person.aliases, std::back_inserter(names));
      add_first_that_fits("person", names, [&person] { return person.seen; });
    }
  }

  void add_roles() {
    const People& people = life_.people();
    for (const auto& [role, words] : words_by_role()) {
      // The table lists English words, then Chinese ones, then those of other languages.
      const auto last = std::find_if(words.rbegin(), words.rend(),
                                     [](const std::string& word) { return is_chinese(word[0]); });
      std::vector<std::string> names(words.begin(),
                                     last == words.rend() ? words.end() : last.base());
      if (role.find('.') == std::string::npos) {
        names.insert(names.begin(), role);
        std::ranges::replace(names.front(), '-', ' ');
      }
      add_first_that_fits("role", names, [&] {
        RowSet seen;
        for (const PersonIndex index : resolve(people, {.roles = {role}}).people) {
          seen |= people.everyone[index].seen;
        }
        return seen;
      });
    }
  }

  void add_places() {
    for (const PlaceId id : life_.snapshot().places()) {
      const Place place = World::get().place(id);
      const bool is_wanted =
          tails_.is_unasked ? place.kind == PlaceKind::town : place.kind != PlaceKind::county;
      if (is_wanted &&
          add_first_that_fits("place", {std::string(place.name), std::string(chinese_name(id))},
                              [&] { return life_.snapshot().in_place(id); })) {
        add_trip_to(place, found.back());
      }
    }
  }

  void add_titles(std::string_view kind, const Episodes& episodes) {
    for (const Episode& episode : episodes.all) {
      if (!episode.given_title.empty()) {
        add_first_that_fits(kind, {episode.given_title},
                            [&] { return RowSet(episode.rows.size(), episode.rows.data()); });
      }
    }
  }

  void add_albums(const Catalog& catalog) {
    for (const auto& [name, rows] : life_.traits().by_album) {
      add_first_that_fits("album", {name}, [&] { return rows; });
    }
    for (const Album& album : read_albums(catalog)) {
      if (const auto fit = tails_.fit(album.name); fit && !album.search.empty()) {
        found.push_back({*fit, "album", album.name, std::nullopt, album.search});
      }
    }
  }

  std::vector<Suggestion> found;

 private:
  bool add_first_that_fits(std::string_view kind, const std::vector<std::string>& names,
                           const std::function<RowSet()>& find_rows) {
    for (const std::string& name : names) {
      if (const auto fit = tails_.fit(name)) {
        RowSet rows = find_rows();
        if (rows.isEmpty()) {
          return false;
        }
        found.push_back({*fit, kind, name, std::move(rows)});
        return true;
      }
    }
    return false;
  }

  /// Only at the start of the text, where "trip to" cannot spoil the sentence.
  void add_trip_to(const Place& place, const Suggestion& there) {
    const bool is_destination = place.kind == PlaceKind::town || place.kind == PlaceKind::country;
    if (tails_.is_unasked || there.fit.start > 0 || !is_destination) {
      return;
    }
    const Episodes& trips = life_.story().trips;
    RowSet away =
        rows_where(*there.rows, [&trips](Row row) { return trips.index_of(row).has_value(); });
    if (2 * away.cardinality() > there.rows->cardinality()) {
      Suggestion trip{there.fit, "trip",
                      there.label == place.name ? "Trip to " + there.label : there.label + "之旅",
                      std::move(away)};
      found.push_back(std::move(trip));
    }
  }

  const Tails& tails_;
  Life& life_;
};

std::vector<Suggestion> best_first(const Tails& tails, Life& life, const Catalog& catalog) {
  Gatherer gatherer(tails, life);
  gatherer.add_people();
  gatherer.add_places();
  gatherer.add_albums(catalog);
  if (!tails.is_unasked) {
    gatherer.add_roles();
    gatherer.add_titles("trip", life.story().trips);
    gatherer.add_titles("event", life.story().events);
  }
  std::ranges::stable_sort(gatherer.found, {}, [](const Suggestion& one) {
    const auto count = static_cast<std::int64_t>(one.rows ? one.rows->cardinality() : 1);
    return std::tuple(one.fit.start, one.fit.is_of_later_word, -count);
  });
  return std::move(gatherer.found);
}

Outcome suggest(Workspace& workspace, const Arguments& arguments, Reply& reply) {
  const std::string text = arguments.text("TEXT").value_or("");
  if (text.size() > longest_text || escape_invalid_utf8(text) != text) {
    throw Error(ErrorKind::bad_input,
                fmt::format("The text must be UTF-8, of {} bytes at most.", longest_text));
  }
  const Page page(arguments, usual_count);
  Life& life = workspace.life();
  const Tails tails(text);
  std::vector<Suggestion> found = best_first(tails, life, workspace.catalog());
  std::erase_if(found, [&text](const Suggestion& one) {
    return !can_follow(text.substr(0, one.fit.start), one.kind);
  });
  std::set<std::string> offered;
  std::map<std::string_view, std::size_t> of_kind;
  std::vector<JsonObject> objects;
  for (const Suggestion& one : found) {
    // Once "new y" has fitted New York, "y" is not the start of York.
    if (objects.size() == page.limit || one.fit.start > found.front().fit.start) {
      break;
    }
    const std::string whole =
        text.substr(0, one.fit.start) + (one.words.empty() ? one.label : one.words);
    if (offered.insert(fold(whole)).second &&
        (!tails.is_unasked || ++of_kind[one.kind] <= most_of_a_kind_unasked)) {
      objects.push_back(
          JsonObject()
              .text("text", whole)
              .text("label", one.label)
              .text("kind", one.kind)
              .integer("count", one.rows ? std::optional<std::int64_t>(one.rows->cardinality())
                                         : std::nullopt)
              .integer("cover", one.rows ? cover_of(*one.rows, life) : std::nullopt));
    }
  }
  reply.add(JsonObject().objects("suggestions", objects), {});
  return Outcome::done;
}

}  // namespace

Operation suggest_operation() {
  return {.name = "suggest",
          .summary = "Complete a sentence with this library's people, places, trips and albums",
          .parameters = {{"TEXT", "What has been typed so far"},
                         limit_parameter(std::to_string(usual_count))},
          .run = suggest,
          .offered = Offered::programs_only};
}

}  // namespace shoebox
