#pragma once

#include <string_view>
#include <vector>

#include "models/convolution/layers.h"
#include "models/convolution/onnx_graph.h"

namespace shoebox::convolution {

struct Trunk {
  std::vector<Step> steps;
  /// The value that the last step gives. Nothing later in the graph needs an earlier one.
  std::string_view end;
};

/// As much of the graph, from its input on, as layers can do. That may be nothing.
Trunk trunk_of(const OnnxGraph& graph);

}  // namespace shoebox::convolution
