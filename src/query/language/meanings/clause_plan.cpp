#include "query/language/meanings/clause_plan.h"

#include <algorithm>
#include <utility>

namespace shoebox {
namespace {

/// The content, with the glue that leads up to it from earlier content or from a gap.
std::vector<std::size_t> kept_tokens(const Sentence& sentence, const Description& description) {
  std::vector<std::size_t> kept;
  std::vector<std::size_t> pending;
  for (std::size_t index = 0; index < sentence.tokens.size(); ++index) {
    if (description.content[index]) {
      kept.insert(kept.end(), pending.begin(), pending.end());
      kept.push_back(index);
      pending.clear();
    } else if (!description.glue[index]) {
      pending.clear();
    } else if (!kept.empty()) {
      const bool follows_gap = pending.empty() && kept.back() + 1 != index;
      if (!follows_gap || sentence.tokens[index].kind != TokenKind::punctuation) {
        pending.push_back(index);
      }
    }
  }
  return kept;
}

std::string phrase_of(const Sentence& sentence, const Description& description) {
  std::string phrase = description.paraphrase;
  const Token* previous = nullptr;
  for (const std::size_t index : kept_tokens(sentence, description)) {
    const Token& token = sentence.tokens[index];
    const bool is_attached =
        previous != nullptr && (previous->end == token.begin ||
                                (previous->kind == TokenKind::han && token.kind == TokenKind::han));
    phrase += phrase.empty() || is_attached ? "" : " ";
    phrase += sentence.text_of({index, index + 1});
    previous = &token;
  }
  return phrase;
}

/// Two towns or two countries side by side are a list; "Paris, Texas" is one place.
bool are_listed(const Plan& first, const Plan& second) {
  if (!first.as<InPlace>() || !second.as<InPlace>()) {
    return false;
  }
  const World& world = World::get();
  const auto firsts = world.places_named(first.as<InPlace>()->name);
  const auto seconds = world.places_named(second.as<InPlace>()->name);
  const auto lies_in = [&world](const auto& inners, const auto& outers) {
    return std::ranges::any_of(inners, [&](const NamedPlace& inner) {
      const std::vector<PlaceId> around = world.places_around(inner.id);
      return std::ranges::find_first_of(outers, around, {}, &NamedPlace::id) != outers.end();
    });
  };
  return !firsts.empty() && !seconds.empty() &&
         world.place(firsts.front().id).kind == world.place(seconds.front().id).kind &&
         !lies_in(firsts, seconds) && !lies_in(seconds, firsts);
}

Plan plan_of_places(const std::vector<Plan>& places) {
  std::vector<Plan> parts;
  for (std::size_t index = 0; index < places.size(); ++index) {
    if (index > 0 && are_listed(places[index - 1], places[index])) {
      parts.back() = any_of({parts.back(), places[index]});
    } else {
      parts.push_back(places[index]);
    }
  }
  return all_of(std::move(parts));
}

/// In "cats or dogs in 2020", a condition that one side alone has, and only at an outer end of the
/// list, holds for every side that describes something.
template <typename Conditions>
void share(std::vector<Clause>& sides, Conditions Clause::* field, Clause& whole) {
  const auto has_any = [field](const Clause& side) { return !(side.*field).empty(); };
  if (std::ranges::count_if(sides, has_any) != 1 || has_any(whole)) {
    return;
  }
  Clause& owner = has_any(sides.front()) ? sides.front() : sides.back();
  std::swap(whole.*field, owner.*field);
}

Plan plan_of_alternatives(const Sentence& sentence, Clause whole) {
  std::vector<Clause> sides = std::exchange(whole.alternatives, {});
  if (std::ranges::all_of(sides, describes)) {
    share(sides, &Clause::times, whole);
    share(sides, &Clause::places, whole);
    share(sides, &Clause::extras, whole);
  } else if (std::ranges::count_if(sides, describes) == 1 && !describes(whole)) {
    // "Pizza in Rome or in 2020" wants pizza both times.
    Clause& owner = *std::ranges::find_if(sides, describes);
    if (!owner.times.empty() || !owner.places.empty()) {
      std::swap(whole.description, owner.description);
    }
  }
  std::vector<Plan> plans;
  plans.reserve(sides.size());
  for (const Clause& side : sides) {
    plans.push_back(plan_of(sentence, side));
  }
  return all_of({any_of(std::move(plans)), plan_of(sentence, whole)});
}

}  // namespace

bool describes(const Clause& clause) {
  return clause.description.content.any() || !clause.description.paraphrase.empty();
}

Plan plan_of(const Sentence& sentence, const Clause& clause) {
  if (!clause.alternatives.empty()) {
    return plan_of_alternatives(sentence, clause);
  }
  std::vector<Plan> parts;
  if (describes(clause)) {
    parts.push_back({See{phrase_of(sentence, clause.description)}});
  }
  parts.push_back(plan_of_places(clause.places));
  if (!clause.times.empty()) {
    std::vector<Plan> times;
    std::ranges::transform(clause.times, std::back_inserter(times),
                           [](const When& time) { return Plan{time}; });
    parts.push_back(any_of(std::move(times)));
  }
  parts.insert(parts.end(), clause.extras.begin(), clause.extras.end());
  return all_of(std::move(parts));
}

}  // namespace shoebox
