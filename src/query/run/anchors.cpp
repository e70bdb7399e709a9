#include "query/run/anchors.h"

#include <algorithm>
#include <cmath>

#include "catalog/row_sets.h"
#include "life/people/resolving.h"
#include "query/run/people_filters.h"
#include "query/run/same_thing.h"
#include "query/run/time_steps.h"

namespace shoebox {
namespace {

/// In log-odds. An episode whose support is this near the best one's is as likely to be meant.
constexpr float as_well_supported = 2;

/// `groups` are Groups or Extents.
void drop_people_already_named(Life& life, const Plan& anchor, auto& groups) {
  const auto drop = [&groups](PersonIndex person) {
    std::erase_if(groups, [&](const auto& group) { return std::cmp_equal(group.id, person); });
  };
  for (const Who& who : people_named_in(anchor)) {
    std::ranges::for_each(resolve(life.people(), who).people, drop);
  }
  // Nobody calls themselves "the person who…", unless nobody else is there.
  if (const auto me = life.people().me; me && groups.size() > 1) {
    drop(*me);
  }
}

/// `groups` are Groups or Extents.
std::vector<GroupId> ids_among(const auto& groups) {
  std::vector<GroupId> ids(groups.size());
  std::ranges::transform(groups, ids.begin(), [](const auto& group) { return group.id; });
  return ids;
}

RowSet widened(Evaluator& evaluator, Key key, const Plan& anchor, const std::vector<Group>& kept) {
  if (key == Key::thing) {
    return photos_of_things(evaluator, anchor, kept);
  }
  return evaluator.keys().photos_of(key, ids_among(kept));
}

/// The log-odds of its surest photo, and a little for having several.
float support_of(const Selection& anchor, const RowSet& rows) {
  if (anchor.scores.empty()) {
    return 0;
  }
  constexpr float surest_score = 0.99999F;
  float best = 0;
  for_each_row(rows,
               [&](Row row) { best = std::max(best, std::min(anchor.score(row), surest_score)); });
  return std::log(best / (1 - best)) + std::log(static_cast<float>(rows.cardinality()));
}

/// Keeps the groups whose measure is within `slack` of the highest.
template <typename Measure>
void keep_highest(std::vector<Group>& groups, float slack, Measure measure) {
  std::vector<float> measures;
  measures.reserve(groups.size());
  float highest = std::numeric_limits<float>::lowest();
  for (const Group& group : groups) {
    highest = std::max(highest, measures.emplace_back(measure(group.rows)));
  }
  std::vector<Group> kept;
  for (std::size_t index = 0; index < groups.size(); ++index) {
    if (measures[index] >= highest - slack) {
      kept.push_back(std::move(groups[index]));
    }
  }
  groups = std::move(kept);
}

Selection narrowed_to(const Selection& anchor, std::span<const Group> kept) {
  Selection narrowed{.scores = anchor.scores};
  for (const Group& group : kept) {
    narrowed.matches |= group.rows;
  }
  return narrowed;
}

/// The first, second… of `extents`, which are in the order first met; or, when `position` is
/// negative, the last, last but one…. Only those with a date count.
std::optional<GroupId> id_at_position(std::vector<Extent> extents, int position) {
  std::erase_if(extents, [](const Extent& extent) { return !extent.last; });
  const std::size_t index = std::abs(position) - 1;
  if (index >= extents.size()) {
    return std::nullopt;
  }
  if (position > 0) {
    return extents[index].id;
  }
  if (!std::ranges::is_sorted(extents, {}, &Extent::last)) {
    std::ranges::stable_sort(extents, {}, &Extent::last);
  }
  return extents[extents.size() - 1 - index].id;
}

class AnchoredSteps {
 public:
  AnchoredSteps(Evaluator& evaluator, const Plan& anchor)
      : evaluator_(evaluator), anchor_(anchor), found_(evaluator.whole(anchor)) {}

  Selection operator()(const Same& same) const {
    if (same.key == Key::thing) {
      return widen(same.key, groups(same.key));
    }
    return {evaluator_.keys().photos_of(same.key, ids_among(extents(same.key)))};
  }

  Selection operator()(const Best& best) const {
    std::vector<Group> kept = groups(best.key);
    keep_highest(kept, as_well_supported,
                 [this](const RowSet& rows) { return support_of(found_, rows); });
    Selection chosen = narrowed_to(found_, kept);
    if (best.key == Key::day) {
      // A night out is not cut at midnight.
      chosen.matches |= found_.matches & photos_with_same(Key::event, chosen.matches);
    }
    return chosen;
  }

  Selection operator()(const Nth& nth) const {
    if (nth.key == Key::thing) {
      return nth_thing(nth.position);
    }
    const std::optional<GroupId> id = id_at_position(extents(nth.key), nth.position);
    if (!id) {
      return {};
    }
    return {found_.matches & evaluator_.keys().photos_of(nth.key, {*id}), {}, found_.scores};
  }

  Selection operator()(const Most& most) const {
    std::vector<Group> kept = groups(most.key);
    keep_highest(kept, 0, [this](const RowSet& rows) { return count(Key::burst, rows); });
    return widen(most.key, kept);
  }

  Selection operator()(const Recurring& recurring) const {
    std::vector<Group> kept = groups(recurring.key);
    std::erase_if(kept, [&](const Group& group) {
      return std::cmp_less(count(recurring.across, group.rows), recurring.at_least);
    });
    return widen(recurring.key, kept);
  }

  Selection operator()(const Beside& beside) const {
    return {photos_beside(chronology(), beside, found_.matches)};
  }

  Selection operator()(const Between& between) const {
    return {photos_between(chronology(), found_.matches,
                           evaluator_.whole(between.parts.back()).matches)};
  }

  Selection operator()(const Shift& shift) const {
    return {photos_shifted(chronology(), evaluator_.keys(), shift, found_.matches)};
  }

  template <typename Unanchored>
  Selection operator()(const Unanchored&) const {
    throw std::logic_error("the step has no anchor");
  }

 private:
  [[nodiscard]] const Chronology& chronology() const { return Chronology::of(evaluator_.life()); }

  /// As groups() has them, for any key but Key::thing.
  [[nodiscard]] std::vector<Extent> extents(Key key) const {
    std::vector<Extent> found = evaluator_.keys().extents(key, found_.matches);
    if (key == Key::person) {
      drop_people_already_named(evaluator_.life(), anchor_, found);
    }
    return found;
  }

  [[nodiscard]] RowSet photos_with_same(Key key, const RowSet& rows) const {
    return evaluator_.keys().photos_of(key, ids_among(evaluator_.keys().extents(key, rows)));
  }

  [[nodiscard]] Selection nth_thing(int position) const {
    const std::vector<Group> things = groups(Key::thing);
    std::vector<Extent> found;
    found.reserve(things.size());
    for (const Group& thing : things) {
      found.push_back(extent_of(std::ssize(found), list_of(thing.rows), chronology().instants()));
    }
    const std::optional<GroupId> place = id_at_position(std::move(found), position);
    return place ? narrowed_to(found_, std::span(things).subspan(*place, 1)) : Selection{};
  }

  [[nodiscard]] std::vector<Group> groups(Key key) const {
    return groups_in_anchor(evaluator_, key, anchor_);
  }

  [[nodiscard]] std::size_t count(Key key, const RowSet& rows) const {
    return evaluator_.keys().count(key, rows);
  }

  [[nodiscard]] Selection widen(Key key, const std::vector<Group>& kept) const {
    return {widened(evaluator_, key, anchor_, kept)};
  }

  Evaluator& evaluator_;
  const Plan& anchor_;
  const Selection& found_;
};

}  // namespace

std::vector<Group> groups_in_anchor(Evaluator& evaluator, Key key, const Plan& anchor) {
  if (key == Key::thing) {
    return things_in_anchor(evaluator, anchor);
  }
  std::vector<Group> groups = evaluator.keys().group(key, evaluator.whole(anchor).matches);
  if (key == Key::person) {
    drop_people_already_named(evaluator.life(), anchor, groups);
  }
  return groups;
}

Selection select_by_anchor(Evaluator& evaluator, const Plan& step) {
  return std::visit(AnchoredSteps(evaluator, anchors_of(step).front()), step.step);
}

}  // namespace shoebox
