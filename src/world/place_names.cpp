#include <string>

#include "world/folding.h"
#include "world/world.h"
#include "world/world_file.h"

namespace shoebox {
namespace {

using namespace world_format;

/// Adds the places that are listed under a key, and that fit the affix if one was taken off it.
void add_named(std::string_view key, const Affix* affix, std::vector<NamedPlace>& places) {
  const WorldFile& file = WorldFile::get();
  for (const Name& name : file.find(Section::names, &Name::key, key)) {
    bool is_main = name.standing == NameStanding::main;
    if (affix != nullptr) {
      const unsigned kind_bit = 1U << file.place(name.place).kind;
      if ((affix->kinds & kind_bit) == 0) {
        continue;
      }
      is_main = name.standing != NameStanding::other && (affix->doubtful_kinds & kind_bit) == 0;
    }
    const auto known = std::ranges::find(places, name.place, &NamedPlace::id);
    if (known == places.end()) {
      places.push_back({name.place, is_main});
    } else {
      known->is_main_name |= is_main;
    }
  }
}

/// Tries the key without each word such as "County" or 市 that it has.
void add_without_affix(std::string_view key, std::vector<NamedPlace>& places) {
  const WorldFile& file = WorldFile::get();
  for (const Affix& affix : file.records<Affix>(Section::affixes)) {
    const std::string_view text = file.text(affix.text);
    if (affix.is_prefix ? key.starts_with(text) : key.ends_with(text)) {
      const std::size_t start = affix.is_prefix ? text.size() : 0;
      add_named(key.substr(start, key.size() - text.size()), &affix, places);
    }
  }
}

}  // namespace

std::vector<NamedPlace> World::places_named(std::string_view name) const {
  const std::string key = name_key(name);
  std::string_view rest = key;
  std::vector<NamedPlace> places;
  const auto has_main = [&] { return std::ranges::any_of(places, &NamedPlace::is_main_name); };
  add_named(rest, nullptr, places);
  if (constexpr std::string_view article = "the "; rest.starts_with(article)) {
    rest.remove_prefix(article.size());
    add_named(rest, nullptr, places);
  }
  if (!has_main()) {
    add_without_affix(rest, places);
  }
  std::ranges::stable_partition(places, &NamedPlace::is_main_name);
  return places;
}

std::vector<PlaceId> World::places_of_adjective(std::string_view adjective) const {
  std::vector<PlaceId> places;
  for (const Name& name :
       WorldFile::get().find(Section::adjectives, &Name::key, name_key(adjective))) {
    places.push_back(name.place);
  }
  return places;
}

}  // namespace shoebox
