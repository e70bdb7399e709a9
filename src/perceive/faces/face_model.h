#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "models/settings.h"
#include "records/face.h"
#include "records/picture.h"

namespace shoebox {

/// The longer side of the picture that faces are looked for in, and of the one for a closer look.
/// A decode may fall a quarter short. So a JPEG of 12 megapixels in any shape is read at a quarter
/// and at a half of its size, and the half still fills three tiles.
inline constexpr int face_picture_side = 1152;
inline constexpr int closer_picture_side = 2304;

/// Gives the same picture with more pixels, if the file has them.
using LookCloser = std::function<Picture()>;

/// All that indexing needs of a face model.
struct FaceModel {
  FaceModelFacts facts;
  /// The largest face comes first. `look_closer` is called only for a picture that seems to hold
  /// small faces that matter. Loads the networks on first use, and throws Error if they cannot
  /// run. Thread-safe.
  std::function<std::vector<FoundFace>(const Picture& picture, const LookCloser& look_closer)> find;
};

using ReportMissingModel = std::function<void(const std::string& message)>;

/// Downloads the model if it must. When there is none, says why through `on_missing`.
std::optional<FaceModel> find_face_model(const ModelSettings& settings,
                                         const ReportMissingModel& on_missing);

}  // namespace shoebox
