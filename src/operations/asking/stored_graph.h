#pragma once

#include <cstdint>
#include <vector>

#include "answer/inquiry.h"
#include "operations/workspace.h"

namespace shoebox {

/// The life graph of a library as it is now, with what it is worked out by. Making one costs
/// nothing. It holds until the workspace next follows the library.
class StoredGraph {
 public:
  explicit StoredGraph(Workspace& workspace);
  StoredGraph(const StoredGraph&) = delete;
  StoredGraph& operator=(const StoredGraph&) = delete;

  Evaluator& evaluator() { return evaluator_; }
  [[nodiscard]] const answer::Senses& senses() const { return senses_; }
  graph::LifeGraph& graph() { return graph_; }

 private:
  Life& life_;
  Evaluator evaluator_;
  answer::Senses senses_;
  graph::LifeGraph graph_;
};

}  // namespace shoebox
