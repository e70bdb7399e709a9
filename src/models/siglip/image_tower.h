#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "models/siglip/packed_tower.h"

namespace shoebox {

/// Pools the tokens into one vector, by attention from a query that never changes.
struct PoolingHead {
  /// For each head, the query carried back through the key weights, so that a score is the dot
  /// product of this and a token. No key is ever computed.
  std::span<const float> probes;
  /// Applied after averaging the tokens, which gives the same as before it.
  FloatLinear values;
  FloatLinear attention_output;
  LayerNorm hidden_norm;
  FloatLinear expansion;
  FloatLinear contraction;
};

/// The weights of the image tower. Never changed, so threads share them.
struct ImageTower {
  ImageTower(const Checkpoint& checkpoint, std::span<const IntegerArithmetic* const> candidates,
             const ModelSettings& settings);

  EncoderConfig config;
  std::size_t picture_side;
  std::size_t patch_side;
  PackedTower packed;
  /// A row for each value of a patch, in the order of its pixels.
  std::span<const float> patch_weights;
  /// Includes the patches' bias.
  std::span<const float> positions;
  LayerNorm final_norm;
  PoolingHead head;
};

/// Runs the image tower, which must outlive it, on the calling thread.
class ImagePass {
 public:
  explicit ImagePass(const ImageTower& tower);

  /// `pixels` is RGB, row by row. The result is not of unit length.
  std::vector<float> run(std::span<const std::uint8_t> pixels);

 private:
  void embed_patches(std::span<const std::uint8_t> pixels);
  std::vector<float> pool();

  const ImageTower& tower_;
  EncoderPass encoder_;
  std::unique_ptr<FloatProduct> patching_;
  std::unique_ptr<FloatProduct> scoring_;
  std::unique_ptr<FloatProduct> averaging_;
  Buffer<float> patches_;
  Buffer<float> states_;
  Buffer<float> projections_;
  Buffer<float> scores_;
  Buffer<float> averages_;
  Buffer<float> token_;
  Buffer<float> hidden_;
};

}  // namespace shoebox
