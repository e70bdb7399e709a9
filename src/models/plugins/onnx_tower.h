#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include <onnxruntime_cxx_api.h>

#include "models/onnx/tower_network.h"

namespace shoebox {

bool runtime_has_cuda();

/// Throws Error, which calls the network `name`.
std::unique_ptr<const TowerNetwork> open_tower_network(Ort::Env& environment,
                                                       const std::filesystem::path& path,
                                                       const std::string& name,
                                                       TowerOptions options);

}  // namespace shoebox
