#include "perceive/faces/face_finder.h"

#include <algorithm>

#include "perceive/faces/face_search.h"

namespace shoebox {
namespace {

/// Below this, the vector of a face says more of its blur or its angle than of whose it is.
constexpr float hopeless_quality = 0.3F;

}  // namespace

FaceFinder::FaceFinder(std::unique_ptr<const Network> detector,
                       std::unique_ptr<const Network> recognizer,
                       const RecognizerSettings& settings)
    : detector_(std::move(detector)),
      recognizer_(std::move(recognizer), settings),
      dimensions_(settings.dimensions) {}

std::vector<FoundFace> FaceFinder::find(const Picture& picture,
                                        const LookCloser& look_closer) const {
  const Detect detect = [this](const Picture& whole, const Window& window) {
    return detector_.detect(whole, window);
  };
  const SpottedFaces spotted = spot_faces(picture, look_closer, detect);
  const Picture& source = spotted.closer ? *spotted.closer : picture;
  std::vector<FoundFace> faces;
  for (const Detection& face : spotted.faces) {
    FoundFace found{.box = box_within(face, source), .quality = quality_of(face)};
    if (found.quality >= hopeless_quality) {
      found.vector = recognizer_.embed(source, face.landmarks);
    }
    if (found.vector.empty()) {
      found.quality = std::min(found.quality, hopeless_quality);
      found.vector.resize(dimensions_);
    }
    faces.push_back(std::move(found));
  }
  return faces;
}

}  // namespace shoebox
