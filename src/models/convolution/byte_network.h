#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "models/convolution/kernels.h"
#include "models/onnx/network.h"

// Convolutional ONNX networks, multiplied in bytes. ONNX Runtime runs whatever follows the layers
// that are known here, and the whole of a file that is not understood, in floats.
namespace shoebox {

enum class Arithmetic { bytes, floats };

/// For a network that takes one picture of three planes. Throws as load_network() does.
std::unique_ptr<const Network> load_picture_network(const std::filesystem::path& file,
                                                    Arithmetic arithmetic);

/// A network that takes such a picture, and gives rows of chances over many classes. Only the best
/// of each row is worked out. Thread-safe.
class Classifier {
 public:
  struct Guesses {
    std::size_t classes = 0;
    std::vector<convolution::Guess> rows;
  };

  /// Throws as load_network() does.
  Classifier(const std::filesystem::path& file, Arithmetic arithmetic);

  [[nodiscard]] std::optional<std::string> metadata(const std::string& key) const {
    return body_->metadata(key);
  }

  [[nodiscard]] Guesses classify(const FloatTensor& picture) const;

 private:
  std::unique_ptr<const Network> body_;
  /// From the body's rows to the classes' scores. Without it, the body gives the chances.
  std::optional<convolution::Convolution> head_;
};

}  // namespace shoebox
