#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "models/arithmetic/buffer.h"

// What a convolutional network is made of, once neighbouring operations have been joined.
namespace shoebox::convolution {

/// Floats by row, then column, then channel. It does not own them.
struct FeatureMap {
  int height = 0;
  int width = 0;
  int channels = 0;
  float* values = nullptr;

  [[nodiscard]] std::size_t pixels() const { return static_cast<std::size_t>(height) * width; }
  [[nodiscard]] std::size_t size() const { return pixels() * channels; }
  [[nodiscard]] float* at(int row, int column) const {
    return values + (static_cast<std::ptrdiff_t>(row) * width + column) * channels;
  }
};

/// How a window moves along one side of a map, which has margins before and after it.
struct Sweep {
  int size = 1;
  int stride = 1;
  int before = 0;
  int after = 0;

  bool operator==(const Sweep&) const = default;
  [[nodiscard]] int stops(int length) const {
    return (length + before + after - size + stride) / stride;
  }
  /// Negative in the margin.
  [[nodiscard]] int start(int stop) const { return stop * stride - before; }
};

struct Window {
  Sweep down;
  Sweep across;

  bool operator==(const Window&) const = default;
};

/// Lists of channels are padded to a multiple of the widest vector of floats.
inline constexpr int channel_multiple = 16;

constexpr std::size_t padded_channels(std::size_t count) {
  return (count + channel_multiple - 1) / channel_multiple * channel_multiple;
}

/// A matrix of weights, rounded to bytes with a scale for each output.
struct ByteWeights {
  /// The inputs that one instruction adds up.
  static constexpr int group = 4;

  int inputs = 0;
  int outputs = 0;
  /// Inputs are multiplied by these before they are rounded, and the weights were divided by them.
  Buffer<float> factors;
  /// By `channel_multiple` outputs, then group, then output, then input within the group.
  Buffer<std::int8_t> bytes;
  Buffer<float> scales;
  /// The sum of each output's rounded weights.
  Buffer<float> totals;
  Buffer<float> bias;

  [[nodiscard]] int groups() const { return (inputs + group - 1) / group; }
};

/// `weights` has a row of inputs for each entry of `bias`.
ByteWeights round_to_bytes(std::span<const float> weights, std::span<const float> bias);

struct Activation {
  enum class Curve { none, relu, gelu, sigmoid, hard_sigmoid };

  Curve curve = Curve::none;
  /// Of a hard sigmoid.
  float slope = 0;
  float offset = 0;
};

/// Its weights' inputs go by row, column and channel. A second source is added to the result.
struct Convolution {
  Window window;
  ByteWeights weights;
  Activation activation;
};

/// Filters each channel alone, in floats. Its weights go by row, column and channel.
struct Depthwise {
  Window window;
  Buffer<float> weights;
  Buffer<float> bias;
};

struct MaxPool {
  Window window;
};

/// One pixel, the mean of all.
struct Mean {};

/// Multiplies every pixel of the first source by the only pixel of the second, plus `added`.
struct Gate {
  float added = 0;
};

/// Of two sources, which may be enlarged.
struct Sum {};

/// The channels of each source in turn. They may be enlarged.
struct Join {};

/// Spreads each pixel's channels over a square of pixels.
struct Unfold {
  int side = 1;
};

using Layer = std::variant<Convolution, Depthwise, MaxPool, Mean, Gate, Sum, Join, Unfold>;

struct Source {
  /// The picture is map 0, and each step makes the next.
  std::size_t map = 0;
  /// Each pixel is repeated this many times each way.
  int enlargement = 1;

  bool operator==(const Source&) const = default;
};

struct Step {
  Layer layer;
  std::vector<Source> sources;
  /// Of its result.
  int channels = 0;
};

inline constexpr int picture_channels = 3;

}  // namespace shoebox::convolution
