#pragma once

#include <filesystem>

// Real ONNX networks of a few operators, laid out like CLIP. A picture's vector is its mean red,
// green and blue, each less 127.5. A phrase's counts the words "red", "green" and "blue" in it.

namespace shoebox::testing {

/// Writes `models`/embedding as Immich does. Pictures are squashed to 8 pixels a side. A phrase has
/// 6 tokens, and its padding counts a little for every colour.
void write_tiny_immich_clip(const std::filesystem::path& models);

/// Writes it as Optimum does, in 16-bit floats. Pictures are cropped to 8 pixels a side, padding is
/// masked, and the colours come in the opposite order.
void write_tiny_optimum_clip(const std::filesystem::path& models);

}  // namespace shoebox::testing
