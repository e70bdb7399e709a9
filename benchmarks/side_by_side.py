"""Runs Shoebox and rclip on the same photos and cores. Start it with benchmarks/run."""

import argparse
import json
import os
import shutil
import sqlite3
import statistics
import sys
import tempfile
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import rclip_weights
from measuring import Command

ROOT = Path(__file__).resolve().parent.parent
PHRASES = (ROOT / "benchmarks/phrases.txt").read_text(encoding="utf-8").splitlines()
SEARCHES = 7
FOUND_OR_NOT = {0, 1}
# rclip's command always searches after indexing, which should not count against its rate.
RCLIP_INDEX = "import os; from rclip.main import init_rclip; init_rclip(os.getcwd(), 8)[2].close()"


class Shoebox:
    def __init__(self, photos: Path, library: Path) -> None:
        self.photos = photos
        self.library = library
        self.index = self.command("index", str(photos), "--skip", "faces,ocr")

    def command(self, *arguments: str) -> Command:
        launcher = [str(ROOT / "shoebox"), "--library", str(self.library)]
        statuses = FOUND_OR_NOT if arguments[0] == "search" else {0}
        return Command([*launcher, *arguments], self.photos, good_statuses=statuses)

    def search(self, phrase: str) -> Command:
        return self.command("search", phrase)

    def forget(self) -> None:
        shutil.rmtree(self.library, ignore_errors=True)

    def count(self) -> int:
        return len(self.command("list", "--json").run().splitlines())

    def warm_query_milliseconds(self) -> float:
        lines = self.command("search", "--stdin", "--json").run("\n".join(PHRASES) + "\n")
        answers = [json.loads(line) for line in lines.splitlines()]
        # The first one loads the model.
        return statistics.median(
            float(answer["ms"]) for answer in answers[1:] if "V" in answer["sources"]
        )


class Rclip:
    def __init__(self, photos: Path, data: Path) -> None:
        self.photos = photos
        self.database = data / "db.sqlite3"
        self.environment = {**os.environ, "RCLIP_DATADIR": str(data)}
        self.index = Command([sys.executable, "-c", RCLIP_INDEX], photos, self.environment)

    def search(self, phrase: str) -> Command:
        program = str(Path(sys.executable).with_name("rclip"))
        return Command([program, "--no-indexing", phrase], self.photos, self.environment)

    def forget(self) -> None:
        for path in self.database.parent.glob(self.database.name + "*"):
            path.unlink()

    def count(self) -> int:
        with closing(sqlite3.connect(self.database)) as database:
            return int(database.execute("SELECT count(*) FROM images").fetchone()[0])


Program = Shoebox | Rclip


@dataclass(frozen=True)
class Comparison:
    programs: tuple[Shoebox, Rclip]

    def row(self, title: str, measure: Callable[[Program, int], float], repeats: int = 1) -> None:
        """Prints medians. The programs take turns, so that a busy moment hurts both."""
        rounds = [[measure(program, turn) for program in self.programs] for turn in range(repeats)]
        ours, theirs = (statistics.median(figures) for figures in zip(*rounds, strict=True))
        print(f"| {title} | {ours:.2f} | {theirs:.2f} | {ours / theirs:.2f} |", flush=True)


def first_index_memory(program: Program, _turn: int) -> float:
    program.forget()
    return program.index.peak_mebibytes()


def first_index_rate(program: Program, _turn: int) -> float:
    program.forget()
    seconds = program.index.seconds()
    return program.count() / seconds


def compare(shoebox: Shoebox, rclip: Rclip, repeats: int) -> None:
    table = Comparison((shoebox, rclip))
    print("\n| | Shoebox | rclip | Ratio |\n|---|---|---|---|")
    # Memory goes first: its runs also bring the photos and the models into the page cache.
    table.row("Peak memory indexing, MiB", first_index_memory)
    if shoebox.count() == 0 or rclip.count() == 0:
        raise SystemExit(f"One of the programs found no photos in {shoebox.photos}.")
    shoebox.search(PHRASES[0]).run()
    table.row(
        "Peak memory searching, MiB", lambda program, _: program.search(PHRASES[0]).peak_mebibytes()
    )
    table.row("Photos indexed", lambda program, _: program.count())
    table.row("First index, photos a second", first_index_rate, repeats)
    table.row("Unchanged rescan, ms", lambda program, _: 1000 * program.index.seconds(), repeats)
    table.row(
        "Whole search process, ms",
        lambda program, turn: 1000 * program.search(PHRASES[1 + turn]).seconds(),
        SEARCHES,
    )
    # A new library has no phrase in any cache.
    shoebox.forget()
    shoebox.index.run()
    print(f"| Warm query with a new phrase, ms | {shoebox.warm_query_milliseconds():.2f} | | |")


def processor_name() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    return next((line.split(": ")[1] for line in lines if line.startswith("model name")), "unknown")


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks/run", description=__doc__)
    parser.add_argument("photos", type=Path, help="a folder of distinct, camera-size photos")
    parser.add_argument("--cores", type=int, default=2, help="cores for both programs (2)")
    parser.add_argument("--repeats", type=int, default=3, help="timed runs of indexing (3)")
    arguments = parser.parse_args()
    photos = arguments.photos.resolve()
    if not photos.is_dir():
        parser.error(f"{photos} is not a folder")
    if min(arguments.cores, arguments.repeats) < 1:
        parser.error("--cores and --repeats must be at least 1")

    data, is_real = rclip_weights.prepare(Path(sys.prefix, "weights"))
    with tempfile.TemporaryDirectory() as scratch:
        shoebox = Shoebox(photos, Path(scratch, "library"))
        # Builds Shoebox if it must, so that the compiler is not measured.
        shoebox.command("--help").run()
        cores = sorted(os.sched_getaffinity(0))[: arguments.cores]
        os.sched_setaffinity(0, cores)
        weights = "its own weights" if is_real else "RANDOM weights of its model's shape"
        print(f"{len(cores)} cores of {processor_name()}. rclip 3.3.0 has {weights}.")
        compare(shoebox, Rclip(photos, data), arguments.repeats)


if __name__ == "__main__":
    main()
