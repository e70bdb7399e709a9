"""Indexes an archive on Ray, which is an optional dependency: pip install "ray[data]"."""

from collections.abc import Callable, Iterable

from shoebox._arguments import AnyPath, check_counts, whole_paths
from shoebox.cluster._actors import write_shards
from shoebox.cluster._connection import connected, require_ray
from shoebox.library import Library
from shoebox.records import Progress
from shoebox.shards import MergeSummary, ShardOptions, merge_shards, plan_shards

__all__ = ["index_on_ray"]


def index_on_ray(
    library: Library,
    folders: AnyPath | Iterable[AnyPath],
    options: ShardOptions,
    *,
    address: str | None = None,
    threads: int = 0,
    on_progress: Callable[[Progress], object] | None = None,
    on_warning: Callable[[str], object] | None = None,
) -> MergeSummary:
    """Do as `library.index` does, with the photos read by Ray's nodes. Finished shards are kept.

    Args:
        address: Of a running Ray. By default the one that this process is connected to, or else
            one that is started on this computer for the job.
        threads: The cores of each actor. Zero chooses by the size of the nodes.
    """
    require_ray()
    check_counts(threads=threads)
    roots = whole_paths(folders)
    plan = plan_shards(library, roots, options, on_progress=on_progress, on_warning=on_warning)
    if plan.batches:
        with connected(address):
            for done in write_shards(plan.batches, library.models, threads):
                if on_progress:
                    on_progress(Progress("Writing shards", done, plan.files, counts_bytes=False))
    return merge_shards(library, roots, options, on_progress=on_progress, on_warning=on_warning)
