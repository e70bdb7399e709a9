#include "query/run/same_thing.h"

#include <algorithm>

#include "catalog/row_sets.h"
#include "life/people/people.h"

namespace shoebox {
namespace {

/// Between the search vectors of two pictures that one animal or object fills.
constexpr float same_thing_cosine = 0.84F;
/// Each costs a scan of the library.
constexpr std::size_t most_examples = 16;
constexpr std::size_t most_things = 64;

/// The photos of the whole library that show the kind of thing that an anchor looks for.
RowSet photos_of_its_kind(Evaluator& evaluator, const Plan& anchor) {
  const std::vector<Plan> required = requirements_of(anchor);
  if (const auto seen = std::ranges::find_if(required, &Plan::as<See>); seen != required.end()) {
    const Selection& kind = evaluator.whole(*seen);
    return kind.matches | kind.doubtful;
  }
  for (const Plan& step : required) {
    if (step.as<Best>() || step.as<Nth>()) {
      return photos_of_its_kind(evaluator, anchors_of(step).front());
    }
  }
  return evaluator.snapshot().all();
}

RowSet resembling(const Snapshot& snapshot, Row example, const RowSet& rows) {
  const std::vector<float> cosines = snapshot.similarities(snapshot.embedding(example), rows);
  auto cosine = cosines.begin();
  return rows_where(rows, [&cosine](Row) { return *cosine++ >= same_thing_cosine; });
}

}  // namespace

std::vector<Group> things_in_anchor(Evaluator& evaluator, const Plan& anchor) {
  const Snapshot& snapshot = evaluator.snapshot();
  RowSet left = evaluator.whole(anchor).matches;
  const RowSet of_its_kind = photos_of_its_kind(evaluator, anchor);

  // A pet that happens to lie beside the teddy bear is not what is meant.
  std::vector<Group> things = evaluator.keys().group(Key::thing, left);
  std::erase_if(things, [&](const Group& thing) {
    const RowSet& seen = evaluator.life().people().everyone[thing.id].seen;
    return 2 * seen.and_cardinality(of_its_kind) < seen.cardinality();
  });
  for (const Group& thing : things) {
    left -= thing.rows;
  }

  left &= snapshot.embedded();
  while (!left.isEmpty() && things.size() < most_things) {
    const Row first = left.minimum();
    things.push_back({-1 - GroupId{first}, resembling(snapshot, first, left)});
    things.back().rows.add(first);
    left -= things.back().rows;
  }
  return things;
}

RowSet photos_of_things(Evaluator& evaluator, const Plan& anchor,
                        const std::vector<Group>& things) {
  const Snapshot& snapshot = evaluator.snapshot();
  const RowSet candidates = photos_of_its_kind(evaluator, anchor) & snapshot.embedded();
  RowSet photos;
  for (const Group& thing : things) {
    photos |= thing.rows;
    if (thing.id >= 0) {
      photos |= evaluator.keys().photos_of(Key::thing, {thing.id});
      continue;
    }
    std::size_t examples = 0;
    for (const Row example : thing.rows) {
      if (++examples <= most_examples) {
        photos |= resembling(snapshot, example, candidates - photos);
      }
    }
  }
  return photos;
}

}  // namespace shoebox
