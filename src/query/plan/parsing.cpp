#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/terminal_text.h"
#include "query/plan/notation.h"
#include "query/plan/when_notation.h"
#include "shoebox/error.h"
#include "world/folding.h"

namespace shoebox {
namespace {

constexpr std::array<std::string_view, 6> condition_names{"see",  "place",   "when",
                                                          "like", "located", "all"};

/// Recursive descent over: any = all ("|" all)*; all = operand (("&" | "-") operand)*.
class PlanParser {
 public:
  explicit PlanParser(std::string_view text) : text_(text) {}

  Plan whole() {
    Plan plan = alternatives();
    if (offset_ < text_.size()) {
      fail(offset_, "expected &, | or - here, or the end of the plan");
    }
    return plan;
  }

 private:
  Plan alternatives() {
    std::vector<Plan> parts{conjunction()};
    while (accept('|')) {
      parts.push_back(conjunction());
    }
    return any_of(std::move(parts));
  }

  Plan conjunction() {
    std::vector<Plan> parts{operand()};
    while (true) {
      if (accept('&')) {
        parts.push_back(operand());
      } else if (accept('-')) {
        parts.push_back(negation(operand()));
      } else {
        return all_of(std::move(parts));
      }
    }
  }

  Plan operand() {
    if (!accept('(')) {
      return condition();
    }
    if (++depth_ > deepest_plan_nesting) {
      fail(offset_ - 1,
           fmt::format("brackets nest at most {} deep; simplify the plan", deepest_plan_nesting));
    }
    Plan inner = alternatives();
    expect(')');
    --depth_;
    return inner;
  }

  Plan condition() {
    const std::size_t start = offset_;
    if (++conditions_ > most_plan_conditions) {
      fail(start, fmt::format("a plan has at most {} conditions; split it into several searches",
                              most_plan_conditions));
    }
    const std::string_view name = take_until("()&|-\" \t\r\n");
    if (std::ranges::find(condition_names, name) == condition_names.end()) {
      fail(start, unknown_condition(name));
    }
    expect('(');
    Plan plan = arguments_of(name);
    expect(')');
    return plan;
  }

  Plan arguments_of(std::string_view name) {
    if (name == "see") {
      return {See{quoted_text()}};
    }
    if (name == "place") {
      return {InPlace{quoted_text()}};
    }
    if (name == "like") {
      return {Like{quoted_text()}};
    }
    if (name == "when") {
      return {time_parts()};
    }
    return name == "located" ? Plan{Located{}} : Plan{Everything{}};
  }

  static std::string unknown_condition(std::string_view name) {
    for (const std::string_view known : condition_names) {
      if (name.size() > 1 && edit_distance(fold(name), known) <= 1) {
        return fmt::format("there is no such condition; did you mean {}(…)?", known);
      }
    }
    return fmt::format("expected a condition here: {}(…)", fmt::join(condition_names, "(…), "));
  }

  When time_parts() {
    When when;
    do {
      skip_spaces();
      const std::size_t start = offset_;
      if (const auto mistake = add_when_part(when, take_until(",) \t\r\n"))) {
        fail(start, *mistake);
      }
    } while (accept(','));
    return when;
  }

  std::string quoted_text() {
    if (!accept('"')) {
      fail(offset_, "expected text in double quotes here");
    }
    const std::size_t start = offset_ - 1;
    std::string text;
    for (; offset_ < text_.size() && text_[offset_] != '"'; ++offset_) {
      if (text_[offset_] == '\\' && offset_ + 1 < text_.size()) {
        ++offset_;
      }
      text += text_[offset_];
    }
    if (offset_++ == text_.size()) {
      fail(start, "this quote is never closed; add a \" after its text");
    }
    if (text.find_first_not_of(" \t\r\n") == std::string::npos) {
      fail(start, "these quotes are empty; put some words between them");
    }
    return text;
  }

  std::string_view take_until(std::string_view stops) {
    const std::size_t start = offset_;
    offset_ = std::min(text_.find_first_of(stops, start), text_.size());
    return text_.substr(start, offset_ - start);
  }

  void skip_spaces() {
    offset_ = std::min(text_.find_first_not_of(" \t\r\n", offset_), text_.size());
  }

  bool accept(char sign) {
    skip_spaces();
    const bool is_there = offset_ < text_.size() && text_[offset_] == sign;
    offset_ += is_there ? 1 : 0;
    return is_there;
  }

  void expect(char sign) {
    if (!accept(sign)) {
      fail(offset_, fmt::format("expected {} here", sign));
    }
  }

  [[noreturn]] void fail(std::size_t offset, std::string_view mistake) const {
    const int column = display_width(printable(text_.substr(0, offset)));
    throw Error(ErrorKind::bad_input, fmt::format("The plan has a mistake: {}\n  {}\n  {:{}}^",
                                                  mistake, printable(text_), "", column));
  }

  std::string_view text_;
  std::size_t offset_ = 0;
  int depth_ = 0;
  int conditions_ = 0;
};

}  // namespace

Plan parse_plan(std::string_view text) {
  if (text.size() > longest_plan_bytes) {
    throw Error(ErrorKind::bad_input,
                fmt::format("The plan is longer than {} bytes. Split it into several searches.",
                            longest_plan_bytes));
  }
  return PlanParser(text).whole();
}

}  // namespace shoebox
