#pragma once

#include <array>
#include <span>
#include <vector>

#include "models/siglip/packed_tower.h"

namespace shoebox {

/// The weights of the text tower. Never changed, so threads share them.
struct TextTower {
  TextTower(const Checkpoint& checkpoint, std::span<const IntegerArithmetic* const> candidates,
            const ModelSettings& settings);

  EncoderConfig config;
  /// The table of tokens is half of the model and a phrase needs a few rows, so it stays here.
  Safetensors source;
  PackedTower packed;
  std::span<const float> positions;
  LayerNorm final_norm;
  FloatLinear head;
};

/// Runs the text tower, which must outlive it. One caller at a time.
class TextPass {
 public:
  /// The tokens are shared out between at most `cores` threads, which meet once a layer and exist
  /// only during run().
  TextPass(const TextTower& tower, std::size_t cores);

  /// `ids` has one for each position. The result is not of unit length.
  std::vector<float> run(std::span<const int> ids);

 private:
  void look_up(std::span<const int> ids);
  void encode_all_but_last_update();
  [[nodiscard]] std::span<float> projections_of(std::size_t layer);

  const TextTower& tower_;
  std::vector<EncoderPass> shares_;
  /// Only the last position is read, so only it goes through the whole of the last layer.
  EncoderPass last_position_;
  Buffer<float> states_;
  /// Layers take turns, since a thread may start one while another still reads the one before.
  std::array<Buffer<float>, 2> projections_;
};

}  // namespace shoebox
