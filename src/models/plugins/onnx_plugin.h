#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "models/onnx/network.h"
#include "models/onnx/tower_network.h"

namespace shoebox {

class OnnxPlugin {
 public:
  static constexpr std::string_view file = "onnx";
  virtual ~OnnxPlugin() = default;

  /// Errors call the network `name`.
  [[nodiscard]] virtual std::unique_ptr<const Network> load(const std::filesystem::path& path,
                                                            const std::string& name,
                                                            WorkingMemory memory) const = 0;
  [[nodiscard]] virtual std::unique_ptr<const TowerNetwork> load_tower(
      const std::filesystem::path& path, const std::string& name, TowerOptions options) const = 0;
  /// Whether this build of ONNX Runtime has CUDA, which says nothing of the computer.
  [[nodiscard]] virtual bool has_cuda() const = 0;
};

}  // namespace shoebox
