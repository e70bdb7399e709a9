#include "query/plan/plan.h"

#include <algorithm>
#include <utility>

namespace shoebox {
namespace {

/// Lifts the parts of nested groups of the same kind, and drops repeats.
template <typename Group>
std::vector<Plan> flattened(std::vector<Plan> parts) {
  std::vector<Plan> flat;
  const auto keep = [&flat](Plan& part) {
    if (std::ranges::find(flat, part) == flat.end()) {
      flat.push_back(std::move(part));
    }
  };
  for (Plan& part : parts) {
    if (auto* nested = std::get_if<Group>(&part.step)) {
      std::ranges::for_each(nested->parts, keep);
    } else {
      keep(part);
    }
  }
  return flat;
}

}  // namespace

bool AllOf::operator==(const AllOf&) const = default;
bool AnyOf::operator==(const AnyOf&) const = default;
bool NoneOf::operator==(const NoneOf&) const = default;

Plan all_of(std::vector<Plan> parts) {
  parts = flattened<AllOf>(std::move(parts));
  std::erase(parts, Plan{Everything{}});
  if (parts.empty()) {
    return {Everything{}};
  }
  return parts.size() == 1 ? std::move(parts.front()) : Plan{AllOf{std::move(parts)}};
}

Plan any_of(std::vector<Plan> parts) {
  parts = flattened<AnyOf>(std::move(parts));
  return parts.size() == 1 ? std::move(parts.front()) : Plan{AnyOf{std::move(parts)}};
}

Plan negation(Plan excluded) {
  return {NoneOf{flattened<AnyOf>({std::move(excluded)})}};
}

const std::vector<Plan>& parts_of(const Plan& plan) {
  static const std::vector<Plan> nothing;
  return std::visit(
      [](const auto& step) -> const std::vector<Plan>& {
        if constexpr (requires { step.parts; }) {
          return step.parts;
        } else {
          return nothing;
        }
      },
      plan.step);
}

std::vector<const Plan*> leaves_of(const Plan& plan) {
  if (parts_of(plan).empty()) {
    return {&plan};
  }
  std::vector<const Plan*> leaves;
  for (const Plan& part : parts_of(plan)) {
    std::ranges::copy(leaves_of(part), std::back_inserter(leaves));
  }
  return leaves;
}

bool looks_at_pictures(const Plan& plan) {
  return plan.as<See>() || plan.as<Like>() ||
         std::ranges::any_of(parts_of(plan), looks_at_pictures);
}

std::string sources_of(const Plan& plan) {
  const bool uses_metadata = std::ranges::any_of(leaves_of(plan), [](const Plan* leaf) {
    return leaf->as<When>() || leaf->as<InPlace>() || leaf->as<Located>();
  });
  return std::string(looks_at_pictures(plan) ? "V" : "") + (uses_metadata ? "M" : "");
}

}  // namespace shoebox
