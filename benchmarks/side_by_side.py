"""Runs Shoebox and its peers on the same photos and cores. Start it with benchmarks/run."""

import argparse
import os
import statistics
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import rclip_weights
import siglip_graph
import stages
from programs import PHRASES, Indexer, OnnxRuntime, Rclip, Searcher, Shoebox

SEARCHES = 7
Program = TypeVar("Program", bound=Indexer)


def print_heading(programs: Sequence[Indexer]) -> None:
    peers = "".join(f" {peer.name} | Ratio |" for peer in programs[1:])
    print(f"\n| | {programs[0].name} |{peers}\n{'|---' * 2 * len(programs)}|")


def print_row(
    title: str,
    programs: Sequence[Program],
    measure: Callable[[Program, int], float],
    repeats: int = 1,
) -> float:
    """Prints medians, and returns the first. Programs take turns, so a busy moment hurts all."""
    rounds = [[measure(program, turn) for program in programs] for turn in range(repeats)]
    ours, *others = (statistics.median(figures) for figures in zip(*rounds, strict=True))
    peers = "".join(f" {theirs:.2f} | {ours / theirs:.2f} |" for theirs in others)
    print(f"| {title} | {ours:.2f} |{peers}", flush=True)
    return float(ours)


def first_index_memory(program: Indexer, _turn: int) -> float:
    program.forget()
    peak = program.index.peak_mebibytes()
    if program.count() == 0:
        raise SystemExit(f"{program.name} found no photos.")
    return peak


def first_index_rate(program: Indexer, _turn: int) -> float:
    program.forget()
    seconds = program.index.seconds()
    return program.count() / seconds


def compare_indexing(programs: Sequence[Indexer], repeats: int) -> float:
    """Returns the first one's rate."""
    print_heading(programs)
    # Memory goes first: its runs also bring the photos and the models into the page cache.
    print_row("Peak memory indexing, MiB", programs, first_index_memory)
    print_row("Photos indexed", programs, lambda program, _: program.count())
    return print_row("First index, photos a second", programs, first_index_rate, repeats)


def compare_searching(programs: Sequence[Searcher], size: int) -> None:
    for program in programs:
        program.search(PHRASES[0]).run()
    print_row(
        f"Peak memory searching {size:,}, MiB",
        programs,
        lambda program, _: program.search(PHRASES[0]).peak_mebibytes(),
    )
    print_row(
        f"Whole search process over {size:,}, ms",
        programs,
        lambda program, turn: 1000 * program.search(PHRASES[1 + turn]).seconds(),
        SEARCHES,
    )


def processor_name() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    return next((line.split(": ")[1] for line in lines if line.startswith("model name")), "unknown")


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="benchmarks/run", description=__doc__)
    parser.add_argument("photos", type=Path, help="a folder of distinct, camera-size JPEGs")
    parser.add_argument("--models", type=Path, help="as for shoebox")
    parser.add_argument("--cores", type=int, default=2, help="cores for every program (2)")
    parser.add_argument("--repeats", type=int, default=3, help="timed runs of indexing (3)")
    parser.add_argument("--many", type=int, default=100_000, help="photos to search (100000)")
    arguments = parser.parse_args()
    if not arguments.photos.is_dir():
        parser.error(f"{arguments.photos} is not a folder")
    if min(arguments.cores, arguments.repeats, arguments.many) < 1:
        parser.error("--cores, --repeats and --many must be at least 1")
    return arguments


def main() -> None:
    arguments = read_arguments()
    photos = arguments.photos.resolve()
    models = [str(arguments.models.resolve())] if arguments.models else []
    if models:
        os.environ["SHOEBOX_MODELS"] = models[0]
    data, is_real = rclip_weights.prepare(Path(sys.prefix, "weights"))
    graph = siglip_graph.prepare(Path(sys.prefix, "weights"))
    with tempfile.TemporaryDirectory() as scratch:
        shoebox = Shoebox(photos, Path(scratch, "library"))
        rclip = Rclip(photos, data)
        runtime = OnnxRuntime(photos, graph, Path(scratch, "vectors.npy"))
        # Lets the launcher build, so that the compiler is not measured.
        shoebox.command("--help").run()
        cores = sorted(os.sched_getaffinity(0))[: arguments.cores]
        os.sched_setaffinity(0, cores)
        weights = "its own weights" if is_real else "RANDOM weights of its model's shape"
        print(f"{len(cores)} cores of {processor_name()}. rclip 3.3.0 has {weights}.")

        rate = compare_indexing([shoebox, rclip, runtime], arguments.repeats)
        stages.report(stages.measure(photos, models, len(cores)), rate, len(cores))

        searchers: list[Searcher] = [shoebox, rclip]
        print_heading(searchers)
        print_row("Unchanged rescan, ms", searchers, lambda one, _: 1000 * one.index.seconds(), 3)
        compare_searching(searchers, shoebox.count())
        print(f"| Warm query with a new phrase, ms | {shoebox.warm_query_milliseconds():.2f} | | |")
        for searcher in searchers:
            searcher.grow_to(arguments.many)
        compare_searching(searchers, arguments.many)
        rclip.forget()


if __name__ == "__main__":
    main()
