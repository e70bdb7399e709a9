#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "models/onnx/network.h"

namespace shoebox {

struct NetworkInput {
  std::string name;
  /// A side that may vary is -1.
  std::vector<std::int64_t> shape;
  bool takes_bytes = false;
};

/// One half of a CLIP-like model: an ONNX network of one or more inputs. Thread-safe.
class TowerNetwork {
 public:
  virtual ~TowerNetwork() = default;

  [[nodiscard]] virtual const std::vector<NetworkInput>& inputs() const = 0;
  [[nodiscard]] virtual const std::vector<std::string>& output_names() const = 0;
  /// Why it runs on the processor although CUDA was asked for. Empty otherwise.
  [[nodiscard]] virtual const std::string& obstacle_to_cuda() const = 0;

  /// `values` has a tensor for each input, and is converted to its type of number. Floats hold
  /// every token's id exactly. Throws Error if the network refuses them.
  [[nodiscard]] virtual FloatTensor run(std::span<const FloatTensor> values,
                                        const std::string& output) const = 0;
};

struct TowerOptions {
  /// That a run on the processor is shared between.
  std::size_t threads = 1;
  bool tries_cuda = false;
};

}  // namespace shoebox
