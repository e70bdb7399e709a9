#pragma once

#include <memory>

#include "models/embedding/dual_encoder.h"
#include "models/siglip/checkpoint.h"

namespace shoebox {

/// Keeps a copy of `settings`, to report the packing of each tower.
std::unique_ptr<DualEncoder> make_siglip_encoder(Checkpoint checkpoint,
                                                 const ModelSettings& settings);

}  // namespace shoebox
