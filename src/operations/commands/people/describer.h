#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "life/people/family_graph.h"
#include "life/people/people_edit.h"
#include "operations/operation.h"
#include "operations/workspace.h"

namespace shoebox::people_commands {

/// One person, as they are listed.
struct Entry {
  const Person& person;
  PersonIndex index = 0;
  /// Without hidden photos.
  RowSet seen;
  /// To "me"; empty when none is known.
  std::string role;
  bool is_suggested = false;
  bool is_hidden = false;
  std::optional<ItemRecord> sample;
};

/// Everyone in a library, hidden or not, as seen in the photos that are not hidden.
class Describer {
 public:
  static constexpr Basis basis = Basis::people;

  /// It holds until the workspace next follows the library.
  static const Describer& of(Workspace& workspace) {
    return workspace.life().kept<Describer>(workspace);
  }
  explicit Describer(Workspace& workspace);

  /// It knows of hidden photos too.
  [[nodiscard]] const PeopleEdit& known() const { return edit_; }
  [[nodiscard]] const Snapshot& snapshot() const { return *snapshot_; }

  /// Everyone who can be listed, the most often seen first.
  [[nodiscard]] std::vector<PersonIndex> biggest_first() const;
  /// False for the hidden, and for a face that is in one photo only.
  [[nodiscard]] bool is_usually_listed(PersonIndex index) const;

  [[nodiscard]] RowSet photos_of(PersonIndex index) const;
  /// The clearest first.
  [[nodiscard]] const FaceList& faces_of(PersonIndex index) const { return faces_[index]; }
  [[nodiscard]] Entry describe(PersonIndex index) const;

  /// Its photo and its box.
  [[nodiscard]] JsonObject face_object(FaceIndex face) const;
  /// The same for someone who is in a photo without a face, as a pet is.
  [[nodiscard]] JsonObject photo_object(Row row) const;
  /// Adds `face`: their clearest, or null.
  JsonObject& add_face(PersonIndex index, JsonObject& object) const;

 private:
  const Catalog& catalog_;
  std::shared_ptr<const Snapshot> snapshot_;
  RowSet hidden_;
  PeopleEdit edit_;
  FamilyGraph graph_;
  std::vector<FaceList> faces_;
};

std::vector<double> numbers_of(const Box& box);

}  // namespace shoebox::people_commands
