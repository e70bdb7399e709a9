#include "operations/commands/browsing/browsing.h"
#include "operations/commands/collections/collections.h"
#include "operations/commands/describe/describe.h"
#include "operations/commands/eval/eval.h"
#include "operations/commands/faces.h"
#include "operations/commands/finding.h"
#include "operations/commands/folders.h"
#include "operations/commands/graph.h"
#include "operations/commands/keeping.h"
#include "operations/commands/models.h"
#include "operations/commands/people/people.h"
#include "operations/commands/settings.h"
#include "operations/commands/story/story.h"
#include "operations/commands/synth/synth.h"
#include "operations/operation.h"

namespace shoebox {

std::vector<Operation> all_operations() {
  std::vector<Operation> table = finding_operations();
  std::ranges::move(story_operations(), std::back_inserter(table));
  std::ranges::move(people_operations(), std::back_inserter(table));
  std::ranges::move(album_operations(), std::back_inserter(table));
  std::ranges::move(mark_operations(), std::back_inserter(table));
  std::ranges::move(timeline_operations(), std::back_inserter(table));
  std::ranges::move(result_operations(), std::back_inserter(table));
  table.push_back(suggest_operation());
  std::ranges::move(map_operations(), std::back_inserter(table));
  std::ranges::move(fact_operations(), std::back_inserter(table));
  table.push_back(graph_operation());
  table.push_back(describe_operation());
  std::ranges::move(face_operations(), std::back_inserter(table));
  std::ranges::move(folder_operations(), std::back_inserter(table));
  table.push_back(show_operation());
  table.push_back(fix_operation());
  table.push_back(undo_operation());
  table.push_back(export_operation());
  table.push_back(import_operation());
  std::ranges::move(settings_operations(), std::back_inserter(table));
  std::ranges::move(model_operations(), std::back_inserter(table));
  table.push_back(doctor_operation());
  std::ranges::move(synth_operations(), std::back_inserter(table));
  table.push_back(eval_operation());
  return table;
}

}  // namespace shoebox
