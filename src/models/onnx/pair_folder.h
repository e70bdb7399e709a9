#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "models/embedding/picture_recipe.h"

namespace shoebox {

/// The files and settings of a CLIP-like model that was exported as two ONNX networks.
struct OnnxPair {
  /// Follows the weights and the recipe, wherever they are kept.
  std::string name;
  std::filesystem::path picture_network;
  std::filesystem::path text_network;
  std::filesystem::path tokenizer;
  PictureRecipe recipe;
  /// Of a phrase, in tokens, unless the network has a length of its own.
  std::size_t context_length = 0;
  /// Phrases go through canonical_text().
  bool has_canonical_text = false;
  /// SigLIP attends to its padding, and has no projection after `pooler_output`.
  bool is_siglip = false;
};

/// Whether the folder holds either network of a pair.
bool has_onnx_network(const std::filesystem::path& folder);

/// Reads Immich's layout, or that of Optimum and Transformers.js. Loads neither network.
OnnxPair read_onnx_pair(const std::filesystem::path& folder);

}  // namespace shoebox
