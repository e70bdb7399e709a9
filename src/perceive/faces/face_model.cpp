#include "perceive/faces/face_model.h"

#include <memory>
#include <mutex>

#include "models/hub/optional_models.h"
#include "perceive/faces/face_finder.h"
#include "shoebox/error.h"

namespace shoebox {
namespace {

/// Loads on first use, since most runs of the indexer have no picture to look at.
class Networks {
 public:
  Networks(OptionalModel files, RecognizerSettings settings)
      : files_(std::move(files)), settings_(settings) {}

  const FaceFinder& finder() {
    const std::scoped_lock lock(mutex_);
    if (!finder_) {
      auto detector = load_face_detector(files_.detector);
      auto recognizer = load_network(files_.recognizer, WorkingMemory::kept);
      finder_.emplace(std::move(detector), std::move(recognizer), settings_);
    }
    return *finder_;
  }

 private:
  OptionalModel files_;
  RecognizerSettings settings_;
  std::mutex mutex_;
  std::optional<FaceFinder> finder_;
};

}  // namespace

std::optional<FaceModel> find_face_model(const ModelSettings& settings,
                                         const ReportMissingModel& on_missing) {
  const auto files = find_optional_model(faces_role(), settings, on_missing);
  if (!files) {
    return std::nullopt;
  }
  try {
    const RecognizerSettings recognizer =
        files->description ? read_recognizer_settings(*files->description) : RecognizerSettings{};
    const auto find = [networks = std::make_shared<Networks>(*files, recognizer)](
                          const Picture& picture, const LookCloser& look_closer) {
      return networks->finder().find(picture, look_closer);
    };
    return FaceModel{{files->name, recognizer.dimensions, recognizer.same_person}, find};
  } catch (const Error& error) {
    on_missing(faces_role().loss + ". " + error.what());
    return std::nullopt;
  }
}

}  // namespace shoebox
