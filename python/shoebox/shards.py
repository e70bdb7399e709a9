"""Indexing on many computers: one plans, any number write shards, and the first merges them.

All must see the photos and the folder of shards at the same paths. `shoebox.cluster` does this on
Ray; these parts suit any other scheduler.
"""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from shoebox import _native
from shoebox._arguments import AnyPath, check_counts, whole_path, whole_paths
from shoebox._running import Post, posted, posted_warnings, run_stoppably
from shoebox.library import Library
from shoebox.records import IndexSummary, Progress


@dataclass(frozen=True)
class ShardOptions:
    folder: AnyPath
    """Where batches and shards are kept. It may be on a network share."""
    faces: bool = True
    ocr: bool = True
    files_per_shard: int = 256
    """From 1 to 4096."""

    def _for_native(self) -> _native.ShardOptions:
        check_counts(files_per_shard=self.files_per_shard)
        folder = whole_path(self.folder)
        return _native.ShardOptions(folder, self.faces, self.ocr, self.files_per_shard)


@dataclass(frozen=True)
class ShardPlan:
    batches: tuple[Path, ...]
    """Each is to be given to a ShardWriter."""
    files: int
    """How many photos and videos they list."""
    files_in_shards: int
    """Those that the library is owed, and that are in a shard already."""


@dataclass(frozen=True)
class MergeSummary:
    changes: IndexSummary
    pictures_from_shards: int
    """Of `changes.embedded`. The others were looked at on this computer."""


def plan_shards(
    library: Library,
    folders: AnyPath | Iterable[AnyPath],
    options: ShardOptions,
    *,
    on_progress: Callable[[Progress], object] | None = None,
    on_warning: Callable[[str], object] | None = None,
) -> ShardPlan:
    """Divide the work that `library.index` would do into batches, without opening a photo."""
    given = library._native, whole_paths(folders), options._for_native()

    def work(stop: _native.Stop, post: Post) -> ShardPlan:
        progress, warn = posted(on_progress, post), posted_warnings(on_warning, post)
        batches, files, files_in_shards = _native.plan_shards(*given, stop, progress, warn)
        return ShardPlan(tuple(batches), files, files_in_shards)

    return run_stoppably(work)


class ShardWriter:
    """Turns batches into shards, and keeps its models loaded between them. Calls take turns.

    Args:
        models: A folder that is looked at first for models.
        threads: Zero means one for each core.
    """

    def __init__(self, *, models: AnyPath | None = None, threads: int = 0) -> None:
        check_counts(threads=threads)
        self._native = _native.ShardWriter(None if models is None else whole_path(models), threads)
        self._turn = threading.Lock()

    def write(self, batch: AnyPath) -> int:
        """Replace the batch with its shard, all at once, and return how many files that holds.

        Any computers may do so for the same batch, again or at the same time.
        """
        path = whole_path(batch)
        with self._turn:
            return run_stoppably(lambda stop, _post: self._native.write(path, stop))


def merge_shards(
    library: Library,
    folders: AnyPath | Iterable[AnyPath],
    options: ShardOptions,
    *,
    on_progress: Callable[[Progress], object] | None = None,
    on_warning: Callable[[str], object] | None = None,
) -> MergeSummary:
    """Do as `library.index` does, but open only the photos that the shards lack."""
    given = library._native, whole_paths(folders), options._for_native()

    def work(stop: _native.Stop, post: Post) -> MergeSummary:
        progress, warn = posted(on_progress, post), posted_warnings(on_warning, post)
        return MergeSummary(*_native.merge_shards(*given, stop, progress, warn))

    return run_stoppably(work)
