#pragma once

#include <optional>
#include <string>
#include <vector>

#include "query/language/context.h"
#include "query/plan/plan.h"

namespace shoebox {

/// The words of a clause that say what is seen.
struct Description {
  TokenSet content;
  /// Small words and punctuation, which are kept only between content.
  TokenSet glue;
  /// Words that the rule stands in for: "food" for "what we ate".
  std::string paraphrase;
};

/// Words that ask for more than a plan can say, to be reported.
struct Unread {
  TokenSet relations;
  TokenSet people;
  TokenSet places;
};

/// A stretch of a sentence, sorted into what, when and where.
struct Clause {
  Description description;
  Unread unread;
  /// Any one of them.
  std::vector<When> times;
  std::vector<Plan> places;
  /// Further conditions, such as exclusions.
  std::vector<Plan> extras;
  /// Any one of them.
  std::vector<Clause> alternatives;

  /// Compares the conditions alone: readings that differ in their small words count as one.
  bool operator==(const Clause& other) const;
};

/// The actions that grammar files call to build clauses. One that returns nothing rejects the rule.
namespace clauses {

Clause word(const Match& match);
Clause glue(const Match& match);
Clause filler(const Match& match);
Clause say(const std::string& paraphrase);
/// Words that describe, and are reported as not understood.
Clause relation(const Match& match);
Clause person(const Match& match);
Clause unplaced(const Match& match, const Clause& name);

Clause at_time(const When& when);
Clause abroad(const Match& match);

/// Everything that either says.
Clause join(const Clause& first, const Clause& second);
/// Two things that must each be seen.
Clause together(const Match& match, const Clause& first, const Clause& second);
std::optional<Clause> without(const Match& match, const Clause& excluded);
/// In "birds other than pigeons in 2020", the year is that of the birds.
std::optional<Clause> excepting(const Match& match, const Clause& wanted, const Clause& excluded);
std::optional<Clause> either(const Clause& first, const Clause& second);
/// "And" where it means "or": between plurals, or between two whole requests.
std::optional<Clause> also(const Match& match, const Clause& first, const Clause& second);
Clause either_time(const Clause& first, const When& second);
Clause either_place(const Clause& first, const Clause& second);

}  // namespace clauses

}  // namespace shoebox
