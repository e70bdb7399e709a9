#pragma once

#include <string>
#include <variant>
#include <vector>

#include "query/plan/when.h"

namespace shoebox {

struct Plan;

/// Every photo.
struct Everything {
  bool operator==(const Everything&) const = default;
};

/// The photos that show what the phrase describes, judged among those that the other conditions
/// left. Scores by how sure that is.
struct See {
  std::string phrase;

  bool operator==(const See&) const = default;
};

/// The photos that resemble the picture in a file. Scores by resemblance.
struct Like {
  std::string file;

  bool operator==(const Like&) const = default;
};

/// The photos taken in a place of this name, by their own position or their event's.
struct InPlace {
  std::string name;

  bool operator==(const InPlace&) const = default;
};

/// The photos that have a position, their own or their event's.
struct Located {
  bool operator==(const Located&) const = default;
};

/// The photos that meet every part. Scores as its weakest part.
struct AllOf {
  std::vector<Plan> parts;

  bool operator==(const AllOf&) const;
};

/// The photos that meet some part. Scores as its strongest part.
struct AnyOf {
  std::vector<Plan> parts;

  bool operator==(const AnyOf&) const;
};

/// The photos that are not known to meet any part. Leaves scores unchanged.
struct NoneOf {
  std::vector<Plan> parts;

  bool operator==(const NoneOf&) const;
};

/// An expression over sets of photos. Join plans with the functions below, which keep them flat.
struct Plan {
  std::variant<Everything, See, Like, InPlace, Located, When, AllOf, AnyOf, NoneOf> step;

  bool operator==(const Plan&) const = default;

  /// Null when the step is of another kind.
  template <typename Step>
  [[nodiscard]] const Step* as() const {
    return std::get_if<Step>(&step);
  }
};

Plan all_of(std::vector<Plan> parts);
/// `parts` must not be empty.
Plan any_of(std::vector<Plan> parts);
Plan negation(Plan excluded);

/// What a plan is directly made of; nothing for a single condition.
const std::vector<Plan>& parts_of(const Plan& plan);

/// The single conditions anywhere in a plan, in order.
std::vector<const Plan*> leaves_of(const Plan& plan);

/// Whether some condition is about the picture, which is the costly kind.
bool looks_at_pictures(const Plan& plan);

/// The evidence that a plan uses: V for the picture, then M for time or place.
std::string sources_of(const Plan& plan);

}  // namespace shoebox
