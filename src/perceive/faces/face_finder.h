#pragma once

#include <memory>
#include <vector>

#include "perceive/faces/detector.h"
#include "perceive/faces/face_model.h"
#include "perceive/faces/recognizer.h"

namespace shoebox {

/// The whole search of one picture, with networks that are loaded. Thread-safe.
class FaceFinder {
 public:
  FaceFinder(std::unique_ptr<const Network> detector, std::unique_ptr<const Network> recognizer,
             const RecognizerSettings& settings);

  /// As FaceModel::find.
  [[nodiscard]] std::vector<FoundFace> find(const Picture& picture,
                                            const LookCloser& look_closer) const;

 private:
  FaceDetector detector_;
  FaceRecognizer recognizer_;
  int dimensions_;
};

}  // namespace shoebox
