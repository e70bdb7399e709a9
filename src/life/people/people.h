#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "catalog/snapshot.h"

namespace shoebox {

/// A place in People::everyone. It means nothing in another People.
using PersonIndex = std::size_t;

enum class PersonKind { human, pet, thing };

/// An individual who can be recognised: a human, named or not, or a named pet or object.
struct Person {
  /// What commands and plans call them, with or without a name: "#12".
  std::string handle;
  /// Empty until they are named.
  std::string name;
  std::vector<std::string> aliases;
  PersonKind kind = PersonKind::human;
  std::optional<std::chrono::local_days> born;
  RowSet seen;
  /// Where they may be, by a face or a look that falls just short.
  RowSet perhaps_seen;
};

/// `relative` is the `role` of `person`: Maya is the sister of Tom. The role is any phrase that
/// read_role() reads, such as "brother's dog".
struct Relation {
  PersonIndex person = 0;
  std::string role;
  PersonIndex relative = 0;
  /// True until the user confirms it.
  bool is_suggested = false;
};

/// Who is in the photos of one snapshot, and how they are related. Hidden people are left out.
struct People {
  std::vector<Person> everyone;
  std::optional<PersonIndex> me;
  /// As stated. What follows from them is inferred when asked for.
  std::vector<Relation> relations;
  /// By row: how many people each photo is of, without passers-by. May be shorter than the rows.
  std::vector<std::uint16_t> face_counts;
  /// True when `me` is a guess from the photos.
  bool me_is_suggested = false;
  /// True when `me` is another member of the household than the owner.
  bool me_is_viewer = false;
  /// So many at the end of `everyone` are known to have a number, and no name or alias. In a large
  /// library that is nearly everyone.
  std::size_t strangers_at_end = 0;

  /// The start of `everyone`, which holds all who have a name or an alias.
  [[nodiscard]] std::span<const Person> nameable() const {
    return std::span(everyone).first(everyone.size() - strangers_at_end);
  }
};

}  // namespace shoebox
