#include "life/collections/marks.h"

#include <fmt/format.h>

#include "base/counting.h"
#include "life/collections/hiding.h"
#include "life/saved_parts.h"
#include "life/traits.h"
#include "operations/commands/browsing/grid.h"
#include "operations/commands/collections/collections.h"
#include "operations/named_item.h"
#include "operations/workspace.h"

namespace shoebox {
namespace {

Outcome commit(Workspace& workspace, const Edit& edit, Reply& reply) {
  std::string line;
  const JsonObject object = apply_edit(workspace, edit, line);
  reply.add(object, {line});
  return Outcome::done;
}

Outcome list_favourites(Workspace& workspace, const Arguments& /*arguments*/, Reply& reply) {
  Life& life = workspace.life();
  const std::vector<Row> rows = by_date(life.traits().favourites, life.snapshot(), true);
  std::vector<std::int64_t> ids(rows.size());
  std::ranges::transform(rows, ids.begin(), [&](Row row) { return id_of(row, life.snapshot()); });
  reply.add(
      JsonObject().integer("count", ids.size()).text("plan", "favourite()").integers("photos", ids),
      lines_of(rows, workspace.catalog(), life.snapshot()));
  if (rows.empty()) {
    reply.remark("You have no favourites yet. To mark one: shoebox favourites add PHOTO");
  }
  return Outcome::done;
}

template <bool is_favourite>
Outcome mark_favourites(Workspace& workspace, const Arguments& arguments, Reply& reply) {
  const std::vector<ItemId> items = photos_named(workspace, arguments);
  Life& life = workspace.life();
  Edit edit{.summary = fmt::format(
                is_favourite ? "Add {} to your favourites" : "Remove {} from your favourites",
                counted(items.size(), "photo"))};
  for (const ItemId item : items) {
    const auto row = life.snapshot().row_of(item);
    if (!row || life.traits().favourites.contains(*row) != is_favourite) {
      edit.put.push_back(favourite_mark(item, is_favourite));
    }
  }
  return commit(workspace, edit, reply);
}

Outcome list_hidden(Workspace& workspace, const Arguments& /*arguments*/, Reply& reply) {
  const Catalog& catalog = workspace.catalog();
  const auto whole = catalog.snapshot();
  const RowSet hidden = hidden_rows(catalog, *whole);
  const RowSet favourites =
      hidden.isEmpty()
          ? RowSet{}
          : with_noted_traits(load_file_traits(catalog, *whole), catalog, *whole).favourites;
  std::vector<JsonObject> tiles;
  std::vector<std::string> lines;
  for (const Row row : by_date(hidden, *whole, true)) {
    if (const auto record = catalog.record(whole->item(row))) {
      tiles.push_back(tile_object(catalog, *record, favourites.contains(row)));
      lines.push_back(line_of(*record));
    }
  }
  reply.add(JsonObject().integer("count", tiles.size()).objects("photos", tiles), lines);
  if (tiles.empty()) {
    reply.remark("No photo is hidden. To hide one: shoebox hidden add PHOTO");
  }
  return Outcome::done;
}

std::vector<ItemId> hidden_or_not(Workspace& workspace, const Arguments& arguments) {
  std::set<ItemId> items;
  for (const std::string& photo : arguments.texts("PHOTO")) {
    items.insert(any_item_named(workspace.catalog(), photo));
  }
  return {items.begin(), items.end()};
}

Outcome hide(Workspace& workspace, const Arguments& arguments, Reply& reply) {
  const std::vector<ItemId> items = hidden_or_not(workspace, arguments);
  Edit edit{.summary = "Hide " + counted(items.size(), "photo")};
  // Each gets a mark, so that it stays hidden when the rest of its stack is deleted.
  std::ranges::transform(with_stacks(workspace.catalog(), items), std::back_inserter(edit.put),
                         hidden_mark);
  return commit(workspace, edit, reply);
}

Outcome unhide(Workspace& workspace, const Arguments& arguments, Reply& reply) {
  const std::vector<ItemId> items = hidden_or_not(workspace, arguments);
  Edit edit{.summary = "Bring back " + counted(items.size(), "hidden photo")};
  for (const ItemId item : with_stacks(workspace.catalog(), items)) {
    edit.erased.push_back(hidden_mark(item).key);
  }
  return commit(workspace, edit, reply);
}

}  // namespace

std::vector<ItemId> photos_named(Workspace& workspace, const Arguments& arguments) {
  std::vector<ItemId> items;
  std::set<ItemId> met;
  for (const std::string& photo : arguments.texts("PHOTO")) {
    if (const ItemId item = workspace.item_named(photo); met.insert(item).second) {
      items.push_back(item);
    }
  }
  return items;
}

JsonObject apply_edit(Workspace& workspace, const Edit& edit, std::string& line) {
  const bool has_changed = Notebook(workspace.folder).apply(edit);
  line = has_changed ? edit.summary + ". To take it back, run: shoebox undo"
                     : "Nothing changed: that was so already.";
  return JsonObject().text("summary", edit.summary).flag("changed", has_changed);
}

std::vector<Operation> mark_operations() {
  const auto marking = [](const std::string& name, std::string summary,
                          decltype(Operation::run) run) {
    return Operation{.name = name,
                     .summary = std::move(summary),
                     .parameters = {{"PHOTO", "Paths or ids", ParameterKind::texts, true}},
                     .effect = Effect::writes,
                     .run = run,
                     .examples = {fmt::format("shoebox {} IMG_0412.jpg 317", name)}};
  };
  return {
      {.name = "favourites",
       .summary = "List your favourite photos, and mark others",
       .run = list_favourites,
       .examples = {"shoebox favourites add IMG_0412.jpg",
                    "shoebox search \"my favourites from 2021\""}},
      marking("favourites add", "Make photos favourites", mark_favourites<true>),
      marking("favourites remove", "Say that photos are no favourites, whatever their files say",
              mark_favourites<false>),
      {.name = "hidden",
       .summary = "List the photos that are kept out of everything else, and hide others",
       .run = list_hidden,
       .examples = {"shoebox hidden add IMG_0412.jpg", "shoebox hidden remove 412"}},
      marking("hidden add", "Keep photos out of every search, list and answer", hide),
      marking("hidden remove", "Bring hidden photos back", unhide)};
}

}  // namespace shoebox
