#pragma once

#include <string>

#include "models/convolution/byte_network.h"
#include "perceive/text/alphabet.h"
#include "perceive/text/strip.h"

namespace shoebox::text {

struct ReadStrip {
  Strip strip;
  std::string text;
  /// The mean chance of its characters; zero when it has none.
  float confidence = 0;
};

/// Runs PP-OCR's recogniser on one strip.
ReadStrip read_strip(const Classifier& recognizer, const Alphabet& alphabet, const Picture& picture,
                     const Strip& strip);

}  // namespace shoebox::text
