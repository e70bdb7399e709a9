// The functions behind shoebox/shards.py, which gives them their defaults and their manual.

#include "shoebox/shards.h"

#include <tuple>

#include <nanobind/stl/tuple.h>

#include "locked_library.h"

namespace shoebox::python {
namespace {

auto plan(const LockedLibrary& library, const Paths& folders, const ShardOptions& options,
          const std::stop_source& stop, const OnProgress& on_progress,
          const OnWarning& on_warning) {
  ShardPlan made = without_gil([&] {
    Library planner = library.indexer(on_progress, on_warning);
    return plan_shards(planner, folders, options, stop.get_token());
  });
  return std::tuple(std::move(made.batches), made.files, made.files_in_shards);
}

auto merge(const LockedLibrary& library, const Paths& folders, const ShardOptions& options,
           const std::stop_source& stop, const OnProgress& on_progress,
           const OnWarning& on_warning) {
  const MergeSummary summary = without_gil([&] {
    Library merger = library.indexer(on_progress, on_warning);
    return merge_shards(merger, folders, options, stop.get_token());
  });
  return std::tuple(Typed<"shoebox.records.IndexSummary">(Records()(summary.changes)),
                    summary.pictures_from_shards);
}

void make_options(ShardOptions* self, Path folder, bool faces, bool ocr,
                  std::size_t files_per_shard) {
  new (self) ShardOptions{std::move(folder), {!faces, !ocr}, files_per_shard};
}

void make_writer(ShardWriter* self, std::optional<Path> models, std::size_t threads) {
  new (self) ShardWriter({.models = std::move(models)}, threads);
}

std::int64_t write_shard(ShardWriter& self, const Path& batch, const std::stop_source& stop) {
  return without_gil([&] { return self.write(batch, stop.get_token()); });
}

}  // namespace

void bind_shards(nb::module_& module) {
  nb::class_<ShardOptions>(module, "ShardOptions")
      .def("__init__", make_options, "folder"_a, "faces"_a, "ocr"_a, "files_per_shard"_a);
  nb::class_<ShardWriter>(module, "ShardWriter")
      .def("__init__", make_writer, "models"_a.none(), "threads"_a)
      .def("write", write_shard, "batch"_a, "stop"_a);
  module.def("plan_shards", plan, "library"_a, "folders"_a, "options"_a, "stop"_a, "on_progress"_a,
             "on_warning"_a);
  module.def("merge_shards", merge, "library"_a, "folders"_a, "options"_a, "stop"_a,
             "on_progress"_a, "on_warning"_a);
}

}  // namespace shoebox::python
