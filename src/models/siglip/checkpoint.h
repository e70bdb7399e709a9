#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "models/embedding/config_file.h"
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

/// The files and sizes of a SigLIP or SigLIP 2 model of fixed resolution.
struct Checkpoint {
  /// Follows the contents of the weights, wherever they are kept.
  std::string name;
  /// A safetensors file, or the index of several.
  std::filesystem::path weights;
  std::filesystem::path tokenizer;
  EncoderConfig image;
  EncoderConfig text;
  std::size_t picture_side = 0;
  std::size_t patch_side = 0;
  bool is_first_siglip = false;
};

/// Finds the model for the role "embedding", downloading it if it must.
Checkpoint find_checkpoint(const ModelSettings& settings);

/// Tells SigLIP from SigLIP 2, which share a `model_type`, by config.json.
bool describes_first_siglip(const ConfigFile& config);

}  // namespace shoebox
