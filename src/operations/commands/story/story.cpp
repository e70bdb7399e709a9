#include "operations/commands/story/story.h"

#include <fmt/format.h>

#include "catalog/row_sets.h"
#include "life/saved_parts.h"
#include "operations/commands/browsing/grid.h"
#include "operations/searching.h"
#include "operations/workspace.h"

namespace shoebox {
namespace {

Outcome list_found(EpisodeKind kind, const std::string& sentence, const EpisodeListing& listing,
                   Workspace& workspace, Reply& reply) {
  Searcher& searcher = workspace.searcher();
  const SearchResult found = searcher.search({.text = sentence, .limit = 0}, workspace.today());
  for (const std::string& note : found.notes) {
    reply.remark(note);
  }
  const RowSet rows = searcher.rows_matched(found);
  if (reply_with_episodes(kind, rows, searcher.evaluator().life(), workspace, reply, listing) > 0) {
    return Outcome::done;
  }
  reply.remark(rows.isEmpty() ? found.reason
                              : fmt::format("No photo that matches is in any {}.", name_of(kind)));
  return Outcome::nothing_found;
}

template <EpisodeKind kind>
Outcome list(Workspace& workspace, const Arguments& arguments, Reply& reply) {
  const Page page(arguments, INT64_MAX);
  const EpisodeListing listing{arguments.has("--newest"), page.offset, page.limit,
                               arguments.has("--brief")};
  if (const auto sentence = arguments.text("--search")) {
    return list_found(kind, *sentence, listing, workspace, reply);
  }
  Life& life = workspace.life();
  if (reply_with_episodes(kind, life.snapshot().all(), life, workspace, reply, listing) == 0) {
    reply.remark(
        fmt::format("No {0} was found. To make one: shoebox {0}s merge FIRST LAST", name_of(kind)));
  }
  return Outcome::done;
}

template <EpisodeKind kind>
Outcome show(Workspace& workspace, const Arguments& arguments, Reply& reply) {
  const ItemId item = workspace.item_named(*arguments.text("PHOTO"));
  Life& life = workspace.life();
  if (reply_with_episodes(kind, rows_of_items(life.snapshot(), {item}), life, workspace, reply,
                          {.has_surroundings = true}) == 0) {
    throw Error(
        ErrorKind::not_found,
        fmt::format("That photo is in no {0}. To list them, run: shoebox {0}s", name_of(kind)));
  }
  return Outcome::done;
}

/// Applies the edit that `make` gives for the named photos, and shows their episodes as they then
/// are.
Outcome amend(EpisodeKind kind, Workspace& workspace, const Arguments& arguments, Reply& reply,
              const std::function<Edit(const Amender&, std::span<const Row>)>& make) {
  // With hidden photos, which may hold the notes to be replaced.
  const auto whole = workspace.catalog().snapshot();
  std::vector<ItemId> items;
  std::vector<Row> rows;
  for (const std::string& photo : arguments.texts("PHOTO")) {
    items.push_back(workspace.item_named(photo));
    const auto row = whole->row_of(items.back());
    if (!row) {
      throw Error(ErrorKind::busy, "That photo is still being indexed. Try again in a moment.");
    }
    rows.push_back(*row);
  }
  const std::vector<Note> notes = read_notes(workspace.catalog(), story_topic);
  const Story before = story_from(load_outline(workspace.catalog(), *whole), *whole, notes);
  const Edit edit = make(Amender(kind, before, *whole, notes), rows);
  const Episodes& episodes = episodes_of(before, kind);
  if (const auto index = episodes.index_of(rows.front())) {
    items.push_back(whole->item(episodes.all[*index].rows.front()));
  }
  Notebook(workspace.folder).apply(edit);

  Life& after = workspace.life();
  reply_with_episodes(kind, rows_of_items(after.snapshot(), items), after, workspace, reply);
  return Outcome::done;
}

template <EpisodeKind kind>
Outcome rename(Workspace& workspace, const Arguments& arguments, Reply& reply) {
  return amend(kind, workspace, arguments, reply, [&](const Amender& amender, auto photos) {
    return amender.rename(photos.front(), arguments.sentence("TITLE"));
  });
}

template <EpisodeKind kind>
Outcome merge(Workspace& workspace, const Arguments& arguments, Reply& reply) {
  return amend(kind, workspace, arguments, reply, &Amender::merge);
}

template <EpisodeKind kind>
Outcome split(Workspace& workspace, const Arguments& arguments, Reply& reply) {
  return amend(kind, workspace, arguments, reply,
               [](const Amender& amender, auto photos) { return amender.split(photos.front()); });
}

template <EpisodeKind kind>
void add_family(std::vector<Operation>& table, const std::string& summary) {
  const auto worded = [](std::string_view text) {
    return fmt::format(fmt::runtime(text), name_of(kind));
  };
  const auto photo = [&](std::string_view help, ParameterKind how_many = ParameterKind::text) {
    return Parameter{.name = "PHOTO", .help = worded(help), .kind = how_many, .is_required = true};
  };
  table.push_back(
      {.name = worded("{}s"),
       .summary = summary,
       .parameters = {{.name = "--search",
                       .help = "Only those with a photo that this search finds",
                       .value_name = "TEXT"},
                      {"--newest", "Newest first, instead of oldest", ParameterKind::flag},
                      offset_parameter(),
                      limit_parameter("all"),
                      {"--brief", "Leave out the lists of photos and days", ParameterKind::flag}},
       .run = list<kind>,
       .examples = {worded("shoebox {}s --search \"last summer\"")}});
  table.push_back({.name = worded("{}s show"),
                   .summary = worded("Tell of the {} that a photo is in"),
                   .parameters = {photo("The {}'s id, or the id or path of any photo in it")},
                   .run = show<kind>,
                   .examples = {worded("shoebox {}s show 412")}});
  table.push_back({.name = worded("{}s rename"),
                   .summary = worded("Give the {} a title of your own"),
                   .parameters = {photo("The {}'s id, or the id or path of any photo in it"),
                                  {.name = "TITLE",
                                   .help = "\"\" brings back the automatic title",
                                   .kind = ParameterKind::texts,
                                   .is_required = true}},
                   .effect = Effect::writes,
                   .run = rename<kind>,
                   .examples = {worded("shoebox {}s rename 412 \"Our anniversary\"")}});
  table.push_back({.name = worded("{}s merge"),
                   .summary = worded("Make one {} of several, and of every photo between them"),
                   .parameters = {photo("Two or more ids of {}s, or ids or paths of photos",
                                        ParameterKind::texts)},
                   .effect = Effect::writes,
                   .run = merge<kind>,
                   .examples = {worded("shoebox {}s merge 412 430")}});
  table.push_back({.name = worded("{}s split"),
                   .summary = worded("Begin a new {} at a photo"),
                   .parameters = {photo("The id or path of the new {}'s first photo")},
                   .effect = Effect::writes,
                   .run = split<kind>,
                   .examples = {worded("shoebox {}s split ~/Pictures/IMG_0420.jpg")}});
}

}  // namespace

std::vector<Operation> story_operations() {
  std::vector<Operation> table;
  add_family<EpisodeKind::event>(table, "List meals, walks, parties and other events");
  add_family<EpisodeKind::trip>(table, "List trips, with their legs and days");
  return table;
}

}  // namespace shoebox
