#pragma once

#include "models/onnx/network.h"
#include "perceive/faces/detection.h"
#include "records/picture.h"

namespace shoebox {

/// Fills `input` with the window's bilinear samples, as planes of blue, green and red from 0 to
/// 255. Its sides are what the picture covers, padded with black to a multiple of `side_multiple`,
/// which is itself a multiple of four.
void sample_window(const Picture& picture, const Window& window, int side_multiple,
                   FloatTensor& input);

}  // namespace shoebox
