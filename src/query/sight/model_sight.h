#pragma once

#include <functional>
#include <memory>

#include "perceive/embedder.h"
#include "query/sight/sight.h"

namespace shoebox {

/// Judges pictures with the model that embedded them. Cheap to call: the text tower is loaded by
/// the first phrase. One caller at a time.
std::unique_ptr<Sight> make_model_sight(const EmbeddingModel& model);

/// Likewise, and calibrates any model but the default by the pictures that `library` has so far.
std::unique_ptr<Sight> make_model_sight(const EmbeddingModel& model, const Snapshot& library);

/// Does ahead of time what the first search with this model would otherwise wait for.
/// `on_progress` may be empty, and may throw to abandon the work.
void prepare_sight(const EmbeddingModel& model,
                   const std::function<void(const PreparationProgress&)>& on_progress);

}  // namespace shoebox
