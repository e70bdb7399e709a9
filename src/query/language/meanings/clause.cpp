#include "query/language/meanings/clause.h"

#include <algorithm>

#include "query/language/meanings/clause_plan.h"
#include "query/language/meanings/dates.h"

namespace shoebox {

bool Clause::operator==(const Clause& other) const {
  return times == other.times && places == other.places && extras == other.extras &&
         alternatives == other.alternatives;
}

namespace clauses {
namespace {

TokenSet tokens_of(TokenSpan span) {
  return ~TokenSet{} >> (most_tokens - span.size()) << span.begin;
}

template <typename Item>
void append(std::vector<Item>& items, const std::vector<Item>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

void add_unread(Clause& clause, const Clause& part) {
  clause.unread.relations |= part.unread.relations;
  clause.unread.people |= part.unread.people;
  clause.unread.places |= part.unread.places;
}

/// Times narrow each other where they can ("Friday … at night"), and otherwise add up.
std::vector<When> joined_times(std::vector<When> first, const std::vector<When>& second) {
  std::vector<When> narrowed;
  for (const When& left : first) {
    for (const When& right : second) {
      if (auto merged = dates::both(left, right)) {
        narrowed.push_back(std::move(*merged));
      }
    }
  }
  append(first, second);
  constexpr std::size_t most_combinations = 32;
  return narrowed.empty() || narrowed.size() > most_combinations ? first : narrowed;
}

bool has_conditions(const Clause& clause) {
  return !clause.times.empty() || !clause.places.empty();
}

bool is_blank(const Clause& clause) {
  return !describes(clause) && !has_conditions(clause) && clause.extras.empty() &&
         clause.alternatives.empty();
}

/// One or two words, of which the last is an English plural.
bool names_plural(const Sentence& sentence, const Clause& clause) {
  const TokenSet& content = clause.description.content;
  for (std::size_t index = sentence.tokens.size(); index-- > 0;) {
    if (content[index]) {
      const std::string& last = sentence.tokens[index].text;
      return content.count() <= 2 && last.ends_with('s') && !last.ends_with("ss");
    }
  }
  return false;
}

}  // namespace

Clause word(const Match& match) {
  return {.description = {.content = tokens_of(match.span)}};
}

Clause glue(const Match& match) {
  return {.description = {.glue = tokens_of(match.span)}};
}

Clause filler(const Match& /*match*/) {
  return {};
}

Clause say(const std::string& paraphrase) {
  return {.description = {.paraphrase = paraphrase}};
}

Clause relation(const Match& match) {
  Clause clause = word(match);
  clause.unread.relations = clause.description.content;
  return clause;
}

Clause person(const Match& match) {
  Clause clause = word(match);
  clause.unread.people = clause.description.content;
  return clause;
}

Clause unplaced(const Match& match, const Clause& name) {
  Clause clause = join(glue(match), name);
  clause.unread.places = name.description.content;
  return clause;
}

Clause at_time(const When& when) {
  return {.times = {when}};
}

Clause abroad(const Match& match) {
  std::vector<Plan> parts{{Located{}}};
  if (const auto home = match.context.places.home_country()) {
    parts.push_back(negation({InPlace{std::string(World::get().place(*home).name)}}));
  }
  return {.places = {all_of(std::move(parts))}};
}

Clause join(const Clause& first, const Clause& second) {
  Clause joined = first;
  joined.description.content |= second.description.content;
  joined.description.glue |= second.description.glue;
  if (joined.description.paraphrase.empty()) {
    joined.description.paraphrase = second.description.paraphrase;
  }
  add_unread(joined, second);
  joined.times = joined_times(std::move(joined.times), second.times);
  append(joined.places, second.places);
  append(joined.extras, second.extras);
  append(joined.alternatives, second.alternatives);
  return joined;
}

Clause together(const Match& match, const Clause& first, const Clause& second) {
  Clause both{.extras = {plan_of(match.sentence, first), plan_of(match.sentence, second)}};
  add_unread(both, first);
  add_unread(both, second);
  return both;
}

std::optional<Clause> without(const Match& match, const Clause& excluded) {
  if (is_blank(excluded)) {
    return std::nullopt;
  }
  return Clause{.unread = excluded.unread, .extras = {negation(plan_of(match.sentence, excluded))}};
}

std::optional<Clause> excepting(const Match& match, const Clause& wanted, const Clause& excluded) {
  Clause kept = wanted;
  Clause dropped = excluded;
  if (describes(excluded) && !is_blank(wanted) && !has_conditions(wanted)) {
    std::swap(kept.times, dropped.times);
    std::swap(kept.places, dropped.places);
  }
  const auto exclusion = without(match, dropped);
  return exclusion ? std::optional(join(kept, *exclusion)) : std::nullopt;
}

std::optional<Clause> either(const Clause& first, const Clause& second) {
  if (is_blank(first) || is_blank(second)) {
    return std::nullopt;
  }
  Clause any;
  for (const Clause* side : {&first, &second}) {
    append(any.alternatives, side->alternatives.empty() ? std::vector{*side} : side->alternatives);
    add_unread(any, *side);
  }
  return any;
}

std::optional<Clause> also(const Match& match, const Clause& first, const Clause& second) {
  const auto is_plural = [&match](const Clause& side) {
    return names_plural(match.sentence,
                        side.alternatives.empty() ? side : side.alternatives.back());
  };
  const auto is_whole = [](const Clause& side) { return describes(side) && has_conditions(side); };
  const bool adds_up =
      (is_plural(first) && is_plural(second)) || (is_whole(first) && is_whole(second));
  return adds_up ? either(first, second) : std::nullopt;
}

Clause either_time(const Clause& first, const When& second) {
  Clause any;
  for (const When& time : first.times) {
    any.times.push_back(dates::completed_by(time, second));
    // "Saturday or Sunday morning" is two mornings.
    if (!time.clock && time.weekdays.any() && second.weekdays.any()) {
      any.times.back().clock = second.clock;
    }
  }
  any.times.push_back(dates::completed_by(second, first.times.back()));
  return any;
}

Clause either_place(const Clause& first, const Clause& second) {
  return {.places = {any_of({all_of(first.places), all_of(second.places)})}};
}

}  // namespace clauses
}  // namespace shoebox
