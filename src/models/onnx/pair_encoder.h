#pragma once

#include <memory>

#include "models/embedding/dual_encoder.h"
#include "models/onnx/pair_folder.h"

namespace shoebox {

/// Runs pictures on CUDA where ONNX Runtime can. Phrases stay on the processor, since a search
/// would wait longer for CUDA to start than for its phrase.
std::unique_ptr<DualEncoder> make_pair_encoder(OnnxPair pair);

}  // namespace shoebox
