#pragma once

#include <memory>
#include <vector>

#include "models/onnx/network.h"
#include "perceive/faces/detection.h"
#include "records/picture.h"

namespace shoebox {

/// Where the network allows it, makes it take pictures of any size, so that it need not look at
/// the black part of a window. Throws Error.
std::unique_ptr<const Network> load_face_detector(const std::filesystem::path& file);

/// YuNet, or a network with its input and outputs. Thread-safe.
class FaceDetector {
 public:
  explicit FaceDetector(std::unique_ptr<const Network> network) : network_(std::move(network)) {}

  /// Whatever may be a face, often several times over. Throws Error for another kind of network.
  [[nodiscard]] std::vector<Detection> detect(const Picture& picture, const Window& window) const;

 private:
  std::unique_ptr<const Network> network_;
};

}  // namespace shoebox
