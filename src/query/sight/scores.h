#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "catalog/snapshot.h"

namespace shoebox {

/// A number from 0 to 1 for each row. Most rows' are never asked for, so each is worked out when it
/// is. Copies are cheap.
class Scores {
 public:
  Scores() = default;

  explicit Scores(std::function<float(Row)> score_of)
      : score_of_(std::make_shared<const std::function<float(Row)>>(std::move(score_of))) {}

  explicit Scores(std::vector<float> by_row)
      : Scores([listed = std::move(by_row)](Row row) { return listed[row]; }) {}

  static Scores all_zero() {
    return Scores([](Row) { return 0.0F; });
  }

  /// True when it has no numbers, and may not be asked for one.
  [[nodiscard]] bool empty() const { return !score_of_; }
  float operator[](Row row) const { return (*score_of_)(row); }

 private:
  std::shared_ptr<const std::function<float(Row)>> score_of_;
};

}  // namespace shoebox
