#include "query/language/grammar/grammar.h"

#include <algorithm>
#include <set>
#include <sstream>

#include <fmt/format.h>

#include "base/files.h"
#include "base/folders.h"
#include "base/overloaded.h"
#include "query/language/grammar/rule_text.h"

namespace shoebox {

const Grammar& Grammar::shipped() {
  static const Grammar grammar = [] {
    std::set<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::directory_iterator(shipped_file("language"))) {
      if (entry.path().extension() == ".grammar") {
        files.insert(entry.path());
      }
    }
    Grammar all;
    for (const auto& file : files) {
      all.add_file(file.string(), read_file(file));
    }
    return all;
  }();
  return grammar;
}

void Grammar::add_file(const std::string& name, std::string_view contents) {
  // A statement runs on through the indented lines below it.
  std::vector<std::pair<int, std::string>> statements;
  std::istringstream lines{std::string(contents)};
  int line_number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++line_number;
    const std::size_t indent = line.find_first_not_of(" \r");
    if (indent == std::string::npos || line[indent] == '#') {
      continue;
    }
    if (indent > 0 && !statements.empty()) {
      statements.back().second += line;
    } else {
      statements.emplace_back(line_number, line);
    }
  }
  for (const auto& [first_line, statement] : statements) {
    try {
      add_statement(statement);
    } catch (const Error& mistake) {
      throw Error(mistake.kind(), fmt::format("{}:{}: {}", name, first_line, mistake.what()));
    }
  }
}

void Grammar::add_statement(std::string_view statement) {
  constexpr std::string_view forgive = "forgive ";
  if (statement.starts_with(forgive)) {
    for (Token& word : split_tokens(statement.substr(forgive.size()))) {
      forgiven_words_.push_back(std::move(word.text));
    }
    return;
  }
  const RuleText text = parse_rule(statement, [this](const auto& name) { return intern(name); });
  for (const std::vector<Symbol>& pattern : text.patterns) {
    rules_[static_cast<std::size_t>(pattern.front())].push_back(
        {text.category, pattern, text.meaning, text.cost});
  }
}

Symbol Grammar::intern(const std::string& name) {
  const auto entry = symbols_.try_emplace(name, static_cast<Symbol>(symbols_.size())).first;
  rules_.resize(symbols_.size());
  return entry->second;
}

std::optional<Symbol> Grammar::find(const std::string& name) const {
  const auto found = symbols_.find(name);
  return found == symbols_.end() ? std::nullopt : std::optional(found->second);
}

std::span<const Rule> Grammar::rules_starting_with(Symbol symbol) const {
  return rules_[static_cast<std::size_t>(symbol)];
}

std::vector<std::string> Grammar::categories_without_rules() const {
  std::set<Symbol> made;
  for (const std::vector<Rule>& rules : rules_) {
    std::ranges::transform(rules, std::inserter(made, made.end()), &Rule::category);
  }
  std::vector<std::string> names;
  for (const auto& [name, symbol] : symbols_) {
    if (name.size() > 1 && name.starts_with('<') && !made.contains(symbol)) {
      names.push_back(name);
    }
  }
  return names;
}

std::optional<Meaning> evaluate(const Term& term, const Match& match,
                                std::span<const Meaning* const> parts) {
  using Result = std::optional<Meaning>;
  return std::visit(Overloaded{
                        [](const Meaning& constant) -> Result { return constant; },
                        [&](const Term::Part& part) -> Result {
                          if (part.index >= parts.size()) {
                            throw std::logic_error("A grammar rule uses a part that it lacks");
                          }
                          return *parts[part.index];
                        },
                        [&](const Term::Call& call) -> Result {
                          std::vector<Meaning> arguments;
                          for (const Term& argument : call.arguments) {
                            Result value = evaluate(argument, match, parts);
                            if (!value) {
                              return std::nullopt;
                            }
                            arguments.push_back(std::move(*value));
                          }
                          return call.action->apply(match, arguments);
                        },
                    },
                    term.form);
}

}  // namespace shoebox
