#include "base/overloaded.h"
#include "query/plan/notation.h"
#include "query/plan/when_notation.h"

namespace shoebox {
namespace {

std::string call_with_text(std::string_view name, std::string_view text) {
  std::string call = std::string(name) + "(\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') {
      call += '\\';
    }
    call += letter;
  }
  return call + "\")";
}

/// A part of `&` or `-`, which bind tighter than `|`.
std::string print_operand(const Plan& plan) {
  return parts_of(plan).empty() ? print_plan(plan) : "(" + print_plan(plan) + ")";
}

std::string print_exclusion(const NoneOf& exclusion) {
  return " - " + print_operand(any_of(exclusion.parts));
}

std::string print_all_of(const AllOf& all) {
  std::string text;
  for (const Plan& part : all.parts) {
    if (const auto* exclusion = part.as<NoneOf>()) {
      text += (text.empty() ? "all()" : "") + print_exclusion(*exclusion);
    } else {
      text += (text.empty() ? "" : " & ") + print_operand(part);
    }
  }
  return text;
}

std::string print_any_of(const AnyOf& any) {
  std::string text;
  for (const Plan& part : any.parts) {
    text += (text.empty() ? "" : " | ") + print_operand(part);
  }
  return text;
}

}  // namespace

std::string print_plan(const Plan& plan) {
  return std::visit(Overloaded{
                        [](const Everything&) { return std::string("all()"); },
                        [](const Located&) { return std::string("located()"); },
                        [](const See& see) { return call_with_text("see", see.phrase); },
                        [](const Like& like) { return call_with_text("like", like.file); },
                        [](const InPlace& place) { return call_with_text("place", place.name); },
                        [](const When& when) { return "when(" + print_when(when) + ")"; },
                        [](const AllOf& all) { return print_all_of(all); },
                        [](const AnyOf& any) { return print_any_of(any); },
                        [](const NoneOf& none) { return "all()" + print_exclusion(none); },
                    },
                    plan.step);
}

}  // namespace shoebox
