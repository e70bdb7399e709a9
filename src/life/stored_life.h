#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "catalog/catalog.h"
#include "life/life.h"
#include "records/note.h"

namespace shoebox {

/// The life in a library, without its hidden photos.
class StoredLife final : public Life {
 public:
  /// The catalogue must outlive it. `viewer` names who "me" is; when it is empty, that is the
  /// owner.
  StoredLife(const Catalog& catalog, std::string viewer);
  ~StoredLife() override;

  enum class Change { none, notes, photos };

  /// Moves on to the library as it is now, keeping the parts that still hold. After any change,
  /// what was asked for before must be asked for again. A large library that is being indexed is
  /// followed in fewer steps, but never misses an edit.
  Change follow();

  [[nodiscard]] const Snapshot& snapshot() const override { return *snapshot_; }
  const People& people() override;
  const Story& story() override;
  const Traits& traits() override;
  Writing& writing() override;

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] bool may_lag() const;
  template <typename Part, typename Make>
  const Part& made(std::unique_ptr<Part>& part, const Make& make);

  const Catalog& catalog_;
  std::string viewer_;

  // What the parts are made from.
  std::optional<std::int64_t> revision_;
  std::int64_t latest_edit_ = 0;
  std::shared_ptr<const Snapshot> whole_;
  RowSet hidden_;
  std::optional<std::int64_t> census_ticket_;
  std::vector<Note> story_notes_;

  std::shared_ptr<const Snapshot> snapshot_;
  std::unique_ptr<People> people_;
  std::unique_ptr<Story> story_;
  std::unique_ptr<Traits> file_traits_;
  std::unique_ptr<Traits> traits_;
  std::unique_ptr<Writing> writing_;

  Clock::time_point followed_;
  /// Spent on making parts since then.
  Clock::duration effort_{};
};

/// As it is now.
std::unique_ptr<Life> open_life(const Catalog& catalog, std::string viewer = {});

}  // namespace shoebox
