#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace shoebox {

/// The same ONNX model, declared to take one three-channel picture of any height and width. That
/// is true of a network of convolutions, whatever size it was exported with. Empty when the bytes
/// are not a model with one input.
std::optional<std::string> for_pictures_of_any_size(std::string_view model);

}  // namespace shoebox
