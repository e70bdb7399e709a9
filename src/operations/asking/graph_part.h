#pragma once

#include "life/graph/excerpt.h"
#include "operations/asking/stored_graph.h"
#include "shoebox/graph.h"

namespace shoebox {

/// Throws `bad_input` for a request that contradicts itself, and `not_found` for an unknown node.
graph::Excerpt part_asked_for(Workspace& workspace, StoredGraph& stored,
                              const GraphRequest& request);

}  // namespace shoebox
