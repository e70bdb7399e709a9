#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "models/arithmetic/attention.h"
#include "models/arithmetic/buffer.h"
#include "models/siglip/checkpoint.h"
#include "models/siglip/layers.h"

// The transformer that both towers have.
namespace shoebox {

struct EncoderLayer {
  LayerNorm attention_norm;
  /// Gives a token's query, key and value, side by side.
  ByteLinear projection;
  ByteLinear attention_output;
  LayerNorm hidden_norm;
  ByteLinear expansion;
  ByteLinear contraction;
};

inline constexpr std::size_t projections_per_token = 3;

void pack_encoder_layer(const Safetensors& source, const EncoderConfig& config, std::size_t index,
                        const IntegerArithmetic& arithmetic, PackWriter& writer);
EncoderLayer read_encoder_layer(PackReader& reader, const EncoderConfig& config);

/// The byte products that an EncoderPass of this many rows runs.
std::vector<ProductShape> encoder_products(const EncoderConfig& config, std::size_t rows);

/// Takes a run of `rows` tokens through layers, on the calling thread. It owns all the space that
/// it works in. Tokens meet only through their projections, so several passes can share a sequence.
class EncoderPass {
 public:
  EncoderPass(const EncoderConfig& config, const IntegerArithmetic& arithmetic, std::size_t rows);

  /// The first step of a layer. Both spans are the whole sequence's.
  void project(const EncoderLayer& layer, std::size_t first_row, std::span<const float> states,
               std::span<float> projections);

  /// The rest of the layer, once every token has been projected.
  void update(const EncoderLayer& layer, std::size_t first_row, std::span<const float> projections,
              std::span<float> states);

 private:
  void attend(std::size_t first_row, std::span<const float> projections);
  /// Makes `values`, which it overwrites, one row of the next product's input.
  void stage(std::size_t row, std::span<float> values, const ByteLinear& linear);
  /// Reads one row of the last product's result.
  void collect(std::size_t row, const ByteLinear& linear, std::span<float> values,
               Finish finish) const;
  void multiply(IntegerProduct& product, const ByteLinear& linear);

  EncoderConfig config_;
  std::size_t rows_;
  ByteRange range_;
  std::unique_ptr<IntegerProduct> projection_;
  std::unique_ptr<IntegerProduct> attention_output_;
  std::unique_ptr<IntegerProduct> expansion_;
  std::unique_ptr<IntegerProduct> contraction_;
  Attention attention_;
  Buffer<std::uint8_t> bytes_;
  Buffer<float> row_scales_;
  Buffer<std::int32_t> sums_;
  Buffer<float> mixed_;
  Buffer<float> token_;
  Buffer<float> hidden_;
};

}  // namespace shoebox
