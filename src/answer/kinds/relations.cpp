#include <algorithm>

#include <fmt/format.h>

#include "answer/kinds/kinds.h"
#include "answer/sets/cast.h"
#include "answer/sets/finding.h"
#include "answer/sets/shares.h"
#include "life/people/kinship.h"
#include "life/people/naming.h"

namespace shoebox::answer {
namespace {

Verdict nobody(const Cast& cast) {
  return {.text = cast.problem, .plan = cast.plan};
}

/// The sentence ends with whatever the cast assumes.
Verdict about(const Cast& cast, std::string answer, const std::string& text) {
  return {.answer = std::move(answer),
          .text = text + (cast.assumption.empty() ? "" : " " + cast.assumption),
          .plan = cast.plan,
          .evidence = cast.rows};
}

Who who_is(const Inquiry& inquiry, PersonIndex index, std::vector<std::string> roles) {
  const Person& person = inquiry.people().everyone[index];
  return {person.name.empty() ? person.handle : person.name, std::move(roles)};
}

/// Those in a role to the first of a cast. Someone in no photo is cited by that one's photos.
Cast relatives_of(Inquiry& inquiry, const Cast& cast, const std::string& role) {
  if (cast.people.empty()) {
    return cast;
  }
  Cast relatives = cast_of(inquiry, who_is(inquiry, cast.people.front(), {role}));
  if (relatives.rows.isEmpty()) {
    relatives.rows = cast.rows;
  }
  return relatives;
}

/// "Maya is your sister-in-law: your husband Tom's sister."
std::string sentence_on(const People& people, PersonIndex from, PersonIndex to,
                        const Kinship& tie) {
  const std::string owner = from == people.me ? "your" : display_name(people.everyone[from]) + "'s";
  std::string path;
  for (const KinshipHop& hop : tie.path) {
    const bool is_named = hop.person && hop.person != to;
    path += fmt::format("{} {}{}", path.empty() ? owner : "'s", hop.role,
                        is_named ? " " + display_name(people.everyone[*hop.person]) : "");
  }
  return fmt::format("{} is {}{} {}{}.", display_name(people.everyone[to]),
                     tie.is_assumed ? "probably " : "", owner, tie.role,
                     tie.path.size() > 1 ? ": " + path : "");
}

Verdict relationship_between(const People& people, const Cast& cast, PersonIndex from) {
  std::vector<Share> roles;
  std::string text;
  for (const PersonIndex to : cast.people) {
    if (const auto tie = kinship(people, from, to)) {
      if (std::ranges::count(roles, tie->role, &Share::label) == 0) {
        roles.push_back({tie->role});
      }
      text += (text.empty() ? "" : " ") + sentence_on(people, from, to, *tie);
    }
  }
  return about(cast, labels_of(roles),
               roles.empty()
                   ? fmt::format("Nothing that is known connects {} with {}. Add it with: "
                                 "shoebox remember",
                                 names_of(people, cast.people), display_name(people.everyone[from]))
                   : text);
}

bool have_someone_in_common(const Cast& first, const Cast& second) {
  return std::ranges::find_first_of(first.people, second.people) != first.people.end();
}

}  // namespace

Verdict answer_name(Inquiry& inquiry, const Question& question) {
  Cast cast = cast_of(inquiry, question.first);
  cast = question.relative.empty() ? cast : relatives_of(inquiry, cast, question.relative);
  if (cast.people.empty()) {
    return nobody(cast);
  }
  const People& people = inquiry.people();
  const auto& who = question.first.who;
  // Whoever asks who Maya is knows her name already.
  if (who && !who->name.empty() && who->roles.empty() && question.relative.empty() && people.me) {
    return cast.people.front() == people.me ? about(cast, "me", "That is you.")
                                            : relationship_between(people, cast, *people.me);
  }
  const std::string names = names_of(people, cast.people);
  return about(cast, names, fmt::format("That is {}.", names));
}

Verdict answer_relationship(Inquiry& inquiry, const Question& question) {
  const Cast first = cast_of(inquiry, question.first);
  const Cast second = cast_of(inquiry, question.second);
  if (first.people.empty() || second.people.empty()) {
    return nobody(first.people.empty() ? first : second);
  }
  if (first.people.front() == inquiry.people().me) {
    return relationship_between(inquiry.people(), second, first.people.front());
  }
  return relationship_between(inquiry.people(), first, second.people.front());
}

Verdict answer_relatives(Inquiry& inquiry, const Question& question) {
  const Cast relatives = relatives_of(inquiry, cast_of(inquiry, question.first), question.relative);
  if (relatives.people.empty()) {
    return nobody(relatives);
  }
  const std::string names = names_of(inquiry.people(), relatives.people);
  const std::size_t count = relatives.people.size();
  return question.wants_yes_or_no
             ? about(relatives, "yes", fmt::format("Yes: {}.", names))
             : about(relatives, std::to_string(count), fmt::format("{} known: {}.", count, names));
}

Verdict answer_owner(Inquiry& inquiry, const Question& question) {
  Referent pet = question.first;
  if (!pet.who) {
    pet.being = question.being;
    pet.being.is_pet = pet.being.is_one = true;
    if (pet.seen_in.pictured == Pictured::no && pet.seen_in.words.empty()) {
      pet.seen_in = question.set;
    }
  }
  const Cast pets = cast_of(inquiry, pet);
  const Cast owners = relatives_of(inquiry, pets, "owner");
  if (owners.people.empty()) {
    return nobody(owners);
  }
  const std::string names = names_of(inquiry.people(), owners.people);
  return about(pets, names,
               fmt::format("{} belongs to {}.", names_of(inquiry.people(), pets.people), names));
}

Verdict answer_identity(Inquiry& inquiry, const Question& question) {
  Referent referent = question.first;
  referent.being.is_one = false;
  Cast second = cast_of(inquiry, question.second);
  second = question.relative.empty() ? second : relatives_of(inquiry, second, question.relative);
  const People& people = inquiry.people();
  if (!second.people.empty() && referent.seen_in.pictured == Pictured::no) {
    referent.being.is_pet = people.everyone[second.people.front()].kind == PersonKind::pet;
  }
  const Cast first = cast_of(inquiry, referent);
  if (second.people.empty()) {
    return nobody(second);
  }
  const bool shows_a_stranger = referent.seen_in.pictured != Pictured::no && first.unnamed > 0;
  if (first.people.empty()) {
    return shows_a_stranger ? about(second, "no", "No: it is nobody known by name.")
                            : nobody(first);
  }
  if (have_someone_in_common(first, second)) {
    Verdict verdict =
        about(second, "yes", fmt::format("Yes: that is {}.", names_of(people, first.people)));
    verdict.evidence = first.rows.isEmpty() ? second.rows : first.rows;
    return verdict;
  }
  // That someone has no such role is known only if they have another.
  if (referent.who && people.me) {
    Verdict tie = relationship_between(people, first, *people.me);
    tie.text = tie.is_known() ? "No. " + tie.text : tie.text;
    tie.answer = tie.is_known() ? "no" : "";
    return tie;
  }
  return about(first, "no", fmt::format("No: that is {}.", names_of(people, first.people)));
}

Verdict answer_birth_or_age(Inquiry& inquiry, const Question& question) {
  const Cast cast = cast_of(inquiry, question.first);
  if (cast.people.size() != 1) {
    return cast.people.empty() ? nobody(cast) : Verdict{.text = "More than one person fits."};
  }
  const Person& person = inquiry.people().everyone[cast.people.front()];
  const std::string& name = display_name(person);
  if (!person.born) {
    return {.text = fmt::format("No date of birth is known for {}, and photos cannot tell.", name)};
  }
  const std::chrono::year_month_day born = civil(*person.born);
  if (question.asked == Asked::birth) {
    return about(cast, iso_day(*person.born).substr(0, question.unit == Unit::year ? 4 : 10),
                 fmt::format("{} was born on {}.", name, spoken({*person.born, *person.born})));
  }
  Verdict verdict = about(cast, "", "");
  Day day = inquiry.context.today;
  if (!question.set.plan.as<Everything>() || question.set.pictured != Pictured::no) {
    const Found found = find_set(inquiry, question.set, Focus::one_time);
    const auto days = days_of(inquiry, found.rows);
    if (!days) {
      return none_found(inquiry, found);
    }
    if (days->last - days->first > std::chrono::years(1) || days->first < *person.born) {
      return {.text = fmt::format("Those photos are from {}.", spoken(*days)), .plan = found.plan};
    }
    day = days->first;
    verdict = {.plan = found.plan, .evidence = found.rows};
  }
  const std::chrono::year_month_day then = civil(day);
  const bool is_before_birthday = then.month() / then.day() < born.month() / born.day();
  const auto age = (then.year() - born.year()).count() - (is_before_birthday ? 1 : 0);
  verdict.answer = std::to_string(age);
  verdict.unit = Unit::year;
  verdict.text =
      fmt::format("{} was {} old on {}.", name, counted(age, Unit::year), spoken({day, day}));
  return verdict;
}

}  // namespace shoebox::answer
