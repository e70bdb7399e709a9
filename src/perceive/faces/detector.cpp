#include "perceive/faces/detector.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>
#include <string>

#include "base/memory_file.h"
#include "perceive/faces/any_size.h"
#include "perceive/faces/sampling.h"
#include "shoebox/error.h"

namespace shoebox {
namespace {

constexpr double least_score = 0.5;
/// The network's grids have a cell for every so many samples, across and down.
constexpr std::array strides{8, 16, 32};

/// What the network says of each cell of one of its grids.
class Grid {
 public:
  Grid(const Network& network, const std::vector<FloatTensor>& outputs, const FloatTensor& input,
       int stride)
      : stride_(stride), columns_(input.shape[3] / stride) {
    const std::size_t cells = columns_ * (input.shape[2] / stride);
    const auto output = [&](const std::string& kind, std::size_t width) {
      const std::string name = kind + "_" + std::to_string(stride);
      const auto& names = network.output_names();
      const std::size_t index = std::ranges::find(names, name) - names.begin();
      if (index >= outputs.size() || outputs[index].values.size() != width * cells) {
        throw Error(ErrorKind::unsupported, "The face detector lacks YuNet's output " + name +
                                                ". Replace it with the maker's file.");
      }
      return std::span<const float>(outputs[index].values);
    };
    classes_ = output("cls", 1);
    objects_ = output("obj", 1);
    boxes_ = output("bbox", box_values);
    landmarks_ = output("kps", landmark_values);
  }

  void add_detections(const Window& window, std::vector<Detection>& found) const {
    for (std::size_t cell = 0; cell < classes_.size(); ++cell) {
      const double squared_score = classes_[cell] * objects_[cell];
      if (squared_score >= least_score * least_score) {
        Detection detection = detection_at(cell, window);
        detection.score = std::min(1.0, std::sqrt(squared_score));
        found.push_back(detection);
      }
    }
  }

 private:
  static constexpr std::size_t box_values = 4;
  static constexpr std::size_t landmark_values = 10;

  [[nodiscard]] Detection detection_at(std::size_t cell, const Window& window) const {
    const double unit = stride_ * window.step;
    const std::size_t row = cell / columns_;
    const std::size_t column = cell % columns_;
    const auto point_at = [&](const float* offsets) {
      return Point{window.corner.across + (static_cast<double>(column) + offsets[0]) * unit,
                   window.corner.down + (static_cast<double>(row) + offsets[1]) * unit};
    };
    const float* box = &boxes_[cell * box_values];
    const Point centre = point_at(box);
    const double width = std::exp(box[2]) * unit;
    const double height = std::exp(box[3]) * unit;
    Detection detection{
        .box = {centre.across - width / 2, centre.down - height / 2, width, height}};
    for (std::size_t index = 0; index < detection.landmarks.size(); ++index) {
      detection.landmarks[index] = point_at(&landmarks_[cell * landmark_values + 2 * index]);
    }
    return detection;
  }

  int stride_;
  std::size_t columns_;
  std::span<const float> classes_;
  std::span<const float> objects_;
  std::span<const float> boxes_;
  std::span<const float> landmarks_;
};

bool is_finite(const Detection& detection) {
  double sum = detection.box.left + detection.box.top + detection.box.width + detection.box.height;
  for (const Point& point : detection.landmarks) {
    sum += point.across + point.down;
  }
  return std::isfinite(sum);
}

/// Throws Error when the size is also fixed somewhere inside the network.
void try_small_input(const Network& network) {
  FloatTensor input;
  sample_window(Picture(2 * strides.back(), strides.back()), {}, strides.back(), input);
  const std::vector<FloatTensor> outputs = network.run(input);
  for (const int stride : strides) {
    [[maybe_unused]] const Grid grid(network, outputs, input, stride);
  }
}

}  // namespace

std::unique_ptr<const Network> load_face_detector(const std::filesystem::path& file) {
  try {
    if (const auto model = for_pictures_of_any_size(read_file(file))) {
      auto network = load_network(MemoryFile(*model).path(), WorkingMemory::kept);
      try_small_input(*network);
      return network;
    }
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
    // The file as it is will either work or say, under its own name, what is wrong.
  }
  return load_network(file, WorkingMemory::kept);
}

std::vector<Detection> FaceDetector::detect(const Picture& picture, const Window& window) const {
  // Fresh pages for these five megabytes would cost more than filling them.
  thread_local FloatTensor input;
  const std::vector<std::int64_t>& shape = network_->input_shape();
  const bool takes_any_size = shape.size() == 4 && shape[2] < 0 && shape[3] < 0;
  sample_window(picture, window, takes_any_size ? strides.back() : window_side, input);
  const std::vector<FloatTensor> outputs = network_->run(input);
  std::vector<Detection> found;
  for (const int stride : strides) {
    Grid(*network_, outputs, input, stride).add_detections(window, found);
  }
  std::erase_if(found, std::not_fn(is_finite));
  return found;
}

}  // namespace shoebox
