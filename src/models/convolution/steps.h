#pragma once

#include <optional>
#include <span>

#include "models/convolution/layers.h"
#include "models/convolution/pages.h"
#include "models/onnx/network.h"

namespace shoebox::convolution {

/// Takes one picture, and gives the last step's map, both as planes. Empty when the picture's shape
/// does not suit the steps.
std::optional<FloatTensor> run_steps(std::span<const Step> steps, const FloatTensor& picture,
                                     SparePages& spare);

}  // namespace shoebox::convolution
