#pragma once

#include <array>
#include <map>
#include <memory>
#include <typeindex>

#include "catalog/snapshot.h"

namespace shoebox {

struct People;
struct Story;
struct Traits;
class Writing;

/// What something that a Life keeps was worked out from. The last two include the photos.
enum class Basis { photos, story, people };

/// All that is known across the photos of one snapshot. Each part is worked out when it is first
/// asked for, and lives as long as this does. One caller at a time.
class Life {
 public:
  virtual ~Life() = default;

  [[nodiscard]] virtual const Snapshot& snapshot() const = 0;
  virtual const People& people() = 0;
  virtual const Story& story() = 0;
  virtual const Traits& traits() = 0;
  virtual Writing& writing() = 0;

  /// An index, or anything else that is slow to make. It is made from `arguments` when first asked
  /// for, and lasts until what `Part::basis` names has changed.
  template <typename Part, typename... Arguments>
  Part& kept(Arguments&... arguments) {
    std::shared_ptr<void>& part = shelf(Part::basis)[typeid(Part)];
    if (!part) {
      part = std::make_shared<Part>(arguments...);
    }
    return *static_cast<Part*>(part.get());
  }

 protected:
  using Shelf = std::map<std::type_index, std::shared_ptr<void>>;

  Shelf& shelf(Basis basis) { return shelves_.at(static_cast<std::size_t>(basis)); }

 private:
  std::array<Shelf, 3> shelves_;
};

}  // namespace shoebox
