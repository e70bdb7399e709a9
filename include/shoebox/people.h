#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace shoebox {

/// Someone who is recognised: a person, named or not, or a named pet or object.
struct KnownPerson {
  /// What Library::name_person() and plans call them, with or without a name: "#12".
  std::string handle;
  /// Empty until they are named.
  std::string name;
  std::vector<std::string> aliases;
  /// One of person, pet and thing.
  std::string kind = "person";
  /// What they are to the viewer: "sister", or "me". Empty when unknown.
  std::string role;
  /// The role is a guess from the photos, which nobody has confirmed.
  bool role_is_suggested = false;
  bool is_hidden = false;
  std::optional<std::chrono::local_days> born;
  /// The ids of the photos that show them.
  std::vector<std::int64_t> photos;
  /// The one in which they are easiest to pick out.
  std::optional<std::int64_t> cover;
  /// Selects their photos, as a search accepts it.
  std::string plan;
};

}  // namespace shoebox
