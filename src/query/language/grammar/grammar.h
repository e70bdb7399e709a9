#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "query/language/grammar/actions.h"

namespace shoebox {

/// A token's text, or a category such as <month>.
enum class Symbol : std::uint32_t {};

/// How a rule makes its meaning from those of its parts.
struct Term {
  /// The meaning of the rule's nth part that has one, from 0.
  struct Part {
    std::size_t index = 0;
  };
  struct Call {
    const Action* action = nullptr;
    std::vector<Term> arguments;
  };

  std::variant<Meaning, Part, Call> form;
};

/// The symbols of `pattern`, side by side, can be read as `category`.
struct Rule {
  Symbol category{};
  std::vector<Symbol> pattern;
  /// Null to pass on the meaning of the first part that has one.
  std::shared_ptr<const Term> meaning;
  float cost = 0;
};

/// The rules of every language together, so that one sentence may mix languages.
class Grammar {
 public:
  /// The files under share/shoebox/language. Thread-safe.
  static const Grammar& shipped();

  /// Adds the rules of a file in the format of docs/grammar.md. Throws an Error naming the line of
  /// a mistake.
  void add_file(const std::string& name, std::string_view contents);

  [[nodiscard]] std::optional<Symbol> find(const std::string& name) const;
  [[nodiscard]] std::span<const Rule> rules_starting_with(Symbol symbol) const;

  /// The words that are recognised despite a typo.
  [[nodiscard]] const std::vector<std::string>& forgiven_words() const { return forgiven_words_; }

  /// The categories that some pattern uses and no rule makes, which the lexicon must supply.
  [[nodiscard]] std::vector<std::string> categories_without_rules() const;

 private:
  void add_statement(std::string_view statement);
  Symbol intern(const std::string& name);

  std::unordered_map<std::string, Symbol> symbols_;
  /// By the first symbol of their patterns.
  std::vector<std::vector<Rule>> rules_;
  std::vector<std::string> forgiven_words_;
};

/// Nothing when some action rejects the match.
std::optional<Meaning> evaluate(const Term& term, const Match& match,
                                std::span<const Meaning* const> parts);

}  // namespace shoebox
