"""Index photos on a Ray cluster, or on a Ray that is started on this computer."""

import argparse
import dataclasses
import json
import os
import shutil
import sys
import time
from contextlib import redirect_stdout
from pathlib import Path

from shoebox.cluster import index_on_ray
from shoebox.errors import Error
from shoebox.library import Library
from shoebox.records import Progress
from shoebox.shards import MergeSummary, ShardOptions

_FAILED, _INTERRUPTED = 2, 130


def _passes(text: str) -> list[str]:
    names = text.split(",")
    if not set(names) <= {"faces", "ocr"}:
        raise argparse.ArgumentTypeError("give faces, ocr, or both with a comma")
    return names


def _read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m shoebox.cluster", description=__doc__)
    add = parser.add_argument
    add("folders", nargs="*", metavar="FOLDER", help="by default, all that the library knows")
    add("--address", metavar="HOST:PORT", help='of a running Ray, or "auto" on one of its nodes')
    add("--shards", metavar="DIR", help="where shards are kept, at the same path on every node")
    add("--library", metavar="DIR", help="where the index lives, on this computer's own disk")
    add("--models", metavar="DIR", help="looked at first for models, on every node")
    add("--skip", type=_passes, action="extend", default=[], metavar="faces,ocr")
    add("--threads", type=int, default=0, metavar="N", help="cores for each actor")
    add("--files-per-shard", type=int, default=ShardOptions.files_per_shard, metavar="N")
    add("--json", action="store_true", help="print the summary as JSON")
    arguments = parser.parse_args()
    if arguments.address is not None and arguments.shards is None:
        parser.error("--address needs --shards, a folder that every node can write to")
    return arguments


class _ProgressLines:
    """A line when a step begins, and then one now and again, so that it suits a log."""

    def __init__(self) -> None:
        self._step = ""
        self._due = 0.0

    def __call__(self, progress: Progress) -> None:
        if progress.step != self._step or time.monotonic() >= self._due:
            self._step, self._due = progress.step, time.monotonic() + 10
            count = f": {progress.done:,} of {progress.total:,}" if progress.total else ""
            print(progress.step + count, file=sys.stderr)


def _warn(message: object) -> None:
    print(f"shoebox: {message}", file=sys.stderr)


def _run(arguments: argparse.Namespace) -> MergeSummary:
    library = Library(arguments.library, models=arguments.models)
    # Among the library's own files, so that only its owner can read them.
    own_shards: Path = library.folder / "shards"
    options = ShardOptions(
        own_shards if arguments.shards is None else arguments.shards,
        faces="faces" not in arguments.skip,
        ocr="ocr" not in arguments.skip,
        files_per_shard=arguments.files_per_shard,
    )
    summary = index_on_ray(
        library,
        arguments.folders,
        options,
        address=arguments.address,
        threads=arguments.threads,
        on_progress=_ProgressLines(),
        on_warning=_warn,
    )
    if arguments.shards is None:
        shutil.rmtree(own_shards, ignore_errors=True)
    return summary


def _in_words(summary: MergeSummary) -> str:
    changes = summary.changes
    return (
        f"{changes.added:,} added, {changes.changed:,} changed, {changes.moved:,} moved, "
        f"{changes.removed:,} removed, {changes.unreadable:,} unreadable; {changes.total:,} in the "
        f"library. Pictures from shards: {summary.pictures_from_shards:,} of {changes.embedded:,}."
    )


def main() -> int:
    arguments = _read_arguments()
    # Ray would call it an error that Ray Data keeps each actor's arguments in the object store.
    os.environ.setdefault("RAY_BACKEND_LOG_LEVEL", "fatal")
    try:
        with redirect_stdout(sys.stderr):  # Ray prints its news of lost nodes.
            summary = _run(arguments)
    except Error as error:
        _warn(error)
        return _FAILED
    except KeyboardInterrupt:
        _warn("Stopped. The finished shards are kept; run the same command to go on.")
        return _INTERRUPTED
    print(json.dumps(dataclasses.asdict(summary)) if arguments.json else _in_words(summary))
    return 0


if __name__ == "__main__":
    sys.exit(main())
