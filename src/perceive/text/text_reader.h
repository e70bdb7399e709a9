#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "models/convolution/byte_network.h"
#include "models/hub/optional_models.h"
#include "perceive/text/alphabet.h"
#include "records/picture.h"

namespace shoebox {

/// Reads the text in pictures with PP-OCR. Thread-safe.
class TextReader {
 public:
  /// Throws Error for files that are not such a model. Floats are slower, and are for comparing.
  explicit TextReader(const OptionalModel& model, Arithmetic arithmetic = Arithmetic::bytes);

  /// The longer side at which to decode a picture of this size.
  static int side_for(int width, int height);

  /// A printed line to a line, whichever way up the text is. Two spaces stand between the columns
  /// of a line. Gives nothing if `is_cancelled`, which may be empty, comes true.
  [[nodiscard]] std::optional<std::string> read(
      const Picture& picture, const std::function<bool()>& is_cancelled = {}) const;

 private:
  std::unique_ptr<const Network> detector_;
  Classifier recognizer_;
  text::Alphabet alphabet_;
};

}  // namespace shoebox
