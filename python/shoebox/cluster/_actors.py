"""Has Ray Data's actors turn batches into shards. Scheduling and retries are Ray's own."""

import logging
import os
import socket
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from shoebox import errors
from shoebox.shards import ShardWriter

Row = dict[str, Any]

# More threads share one copy of the models; fewer are kept busier at the end of each pass.
_MOST_THREADS = 4


class _Actor:
    def __init__(self, models: Path | None, threads: int) -> None:
        self._writer = ShardWriter(models=models, threads=threads)

    def __call__(self, row: Row) -> Row:
        """A failure that no retry would mend is sent back, to be raised without Ray's wrapping."""
        try:
            return {"files": self._writer.write(os.fsdecode(row["batch"])), "kind": "", "why": ""}
        except errors.Error as error:
            why = f"On {socket.gethostname()}: {error}"
            return {"files": 0, "kind": type(error).__name__, "why": why}


def _cores_of_nodes() -> list[int]:
    import ray

    cores = [int(node["Resources"].get("CPU", 0)) for node in ray.nodes() if node["Alive"]]
    return [count for count in cores if count > 0]


def _chosen_threads(asked: int, cores: list[int]) -> int:
    if cores and asked > max(cores):
        raise errors.BadInputError(
            f"No node has {asked} cores for an actor. Ask for {max(cores)} threads at most."
        )
    sizes = range(1, _MOST_THREADS + 1)
    dividing = [size for size in sizes if all(count % size == 0 for count in cores)]
    return asked or (max(dividing) if cores else 1)


def write_shards(batches: Sequence[Path], models: Path | None, threads: int) -> Iterator[int]:
    """Yields how many files are done: at first, and after each shard."""
    import ray.data

    logging.getLogger("ray.data").setLevel(logging.ERROR)
    cores = _cores_of_nodes()
    threads = _chosen_threads(threads, cores)
    room = sum(count // threads for count in cores)
    # A block for each batch, and one at a time, so that no actor hoards work.
    rows = [{"batch": os.fsencode(batch)} for batch in batches]
    pool = ray.data.ActorPoolStrategy(
        min_size=1,
        initial_size=max(1, min(room, len(rows))),
        max_size=len(rows),
        max_tasks_in_flight_per_actor=1,
    )
    dataset = ray.data.from_items(rows, override_num_blocks=len(rows))
    dataset.context.enable_progress_bars = False
    written = dataset.map(
        _Actor, fn_constructor_args=(models, threads), compute=pool, num_cpus=threads
    )
    done = 0
    yield done
    for row in written.iter_rows():
        if row["kind"]:
            raise getattr(errors, row["kind"])(row["why"])
        done += row["files"]
        yield done
