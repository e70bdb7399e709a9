#pragma once

#include <cstddef>
#include <cstdint>

#include "models/arithmetic/buffer.h"

namespace shoebox {

/// A stride is the floats from one token's row to the next one's.
struct AttentionShape {
  std::size_t queries = 0;
  std::size_t tokens = 0;
  std::size_t head_width = 0;
  std::size_t input_stride = 0;
  std::size_t result_stride = 0;
};

/// One head of softmax attention. Its two products are in 16-bit integers, which takes half the
/// time of floats, and a few queries at a time go through both while they are in the nearest cache.
class Attention {
 public:
  /// The space that it works in. Each row is padded with zeros, and a word holds two shorts.
  struct Space {
    Buffer<std::int16_t> queries;
    /// A row for each token, and then a row of words for each two dimensions.
    Buffer<std::int16_t> key_rows;
    Buffer<std::int32_t> keys;
    /// A row of words for each two tokens.
    Buffer<std::int32_t> values;
    Buffer<float> scores;
    Buffer<std::int16_t> shares;
    Buffer<float> mixed;
  };

  explicit Attention(const AttentionShape& shape);

  void run(const float* queries, const float* keys, const float* values, float* result);

 private:
  AttentionShape shape_;
  Space space_;
};

}  // namespace shoebox
