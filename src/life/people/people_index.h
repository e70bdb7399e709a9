#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "life/life.h"
#include "life/people/people.h"

namespace shoebox {

/// Finds people by photo or by handle, without going through everyone.
class PeopleIndex {
 public:
  static constexpr Basis basis = Basis::people;

  static const PeopleIndex& of(Life& life) { return life.kept<PeopleIndex>(life); }
  explicit PeopleIndex(Life& life);

  /// In ascending order.
  [[nodiscard]] std::vector<PersonIndex> seen_in(const RowSet& rows) const;
  [[nodiscard]] std::optional<PersonIndex> with_handle(std::string_view handle) const;

 private:
  /// Who is in a row lies in `seen_` from that row's start up to the next one's.
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> seen_;
  std::unordered_map<std::string_view, PersonIndex> by_handle_;
};

}  // namespace shoebox
