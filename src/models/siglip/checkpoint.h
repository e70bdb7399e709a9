#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "models/settings.h"

namespace shoebox {

/// The sizes of a tower's transformer.
struct EncoderConfig {
  /// What the names of the tower's tensors start with.
  std::string tower;
  std::size_t tokens = 0;
  std::size_t width = 0;
  std::size_t hidden_width = 0;
  std::size_t heads = 0;
  std::size_t layers = 0;
  float epsilon = 0;
  /// As the checkpoint has it. `hidden_width` is this, padded to whole blocks.
  std::size_t stored_hidden_width = 0;
};

/// The files and sizes of a SigLIP 2 model of fixed resolution.
struct Checkpoint {
  /// Follows the contents of the weights, wherever they are kept.
  std::string name;
  std::filesystem::path weights;
  std::filesystem::path tokenizer;
  EncoderConfig image;
  EncoderConfig text;
  std::size_t picture_side = 0;
  std::size_t patch_side = 0;
};

/// Finds the model for the role "embedding", downloading it if it must.
Checkpoint find_checkpoint(const ModelSettings& settings);

}  // namespace shoebox
