#pragma once

#include <cstdint>

#include "indexing/picture_model.h"
#include "indexing/run.h"
#include "indexing/survey.h"

namespace shoebox {

/// Work that was done elsewhere. A run stores it first, and its passes then do what is still owed.
class HeadStart {
 public:
  virtual ~HeadStart() = default;

  /// Stores what it has of the survey's unread files, and leaves the others in their queue.
  virtual void store_headers(Run& run, Survey& survey) = 0;

  struct Wanted {
    const PictureModel& model;
    PathFilter files;
    bool faces = false;
    bool text = false;
  };

  /// Called once the library uses the run's models. Returns how many vectors of pictures it stored.
  virtual std::int64_t store_contents(Run& run, const Wanted& wanted) = 0;
};

}  // namespace shoebox
