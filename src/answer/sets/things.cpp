#include "answer/sets/things.h"

#include <algorithm>
#include <sstream>

#include "base/files.h"
#include "base/folders.h"

namespace shoebox::answer {
namespace {

/// Each costs a pass of the text model.
constexpr std::size_t most_guesses = 5;

struct Thing {
  std::string kind;
  std::string phrase;
};

std::vector<Thing> read_things() {
  std::vector<Thing> things;
  std::istringstream lines(read_file(shipped_file("questions/things.tsv")));
  for (std::string line; std::getline(lines, line);) {
    std::istringstream fields(line.starts_with('#') ? "" : line);
    std::string kind;
    std::getline(fields, kind, '\t');
    for (std::string phrase; std::getline(fields >> std::ws, phrase, ',');) {
      things.push_back({kind, phrase});
    }
  }
  return things;
}

std::string without_article(const std::string& phrase) {
  const bool has_article = phrase.starts_with("a ") || phrase.starts_with("an ");
  return has_article ? phrase.substr(phrase.find(' ') + 1) : phrase;
}

}  // namespace

std::vector<std::string> things_of_kind(std::string_view kind) {
  static const std::vector<Thing> things = read_things();
  std::vector<std::string> phrases;
  for (const Thing& thing : things) {
    if ((kind.empty() || thing.kind == kind) && std::ranges::count(phrases, thing.phrase) == 0) {
      phrases.push_back(thing.phrase);
    }
  }
  return phrases;
}

std::vector<Share> things_in(Evaluator& evaluator, const Senses& senses, const RowSet& rows,
                             std::string_view kind) {
  const RowSet looked_at = rows & evaluator.snapshot().embedded();
  if (looked_at.isEmpty()) {
    return {};
  }
  std::vector<Share> things;
  for (const std::string& guess : senses.guess_things(looked_at, things_of_kind(kind))) {
    std::string name = without_article(guess);
    things.push_back({name, evaluator.matches_of({See{name}}) & rows});
    if (things.size() == most_guesses) {
      break;
    }
  }
  std::erase_if(things, [](const Share& thing) { return thing.rows.isEmpty(); });
  return things;
}

graph::Sources clue_sources(Evaluator& evaluator, const Senses& senses) {
  graph::Sources sources;
  sources.things_in = [&](const RowSet& rows) {
    std::vector<std::string> names;
    std::ranges::transform(things_in(evaluator, senses, rows, ""), std::back_inserter(names),
                           &Share::label);
    return names;
  };
  sources.photos_of_thing = [&evaluator](const std::string& name) {
    return evaluator.matches_of({See{name}});
  };
  return sources;
}

}  // namespace shoebox::answer
