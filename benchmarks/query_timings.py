"""Times searches, questions and pages on libraries that make_library has written.

Usage: query_timings.py LIBRARY... [--models DIR] [--parts PART,...] [--each]

It drives the real program, and times by the wall clock from asking until the whole reply is read.
"""

import argparse
import json
import math
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from measuring import Command, tree_kibibytes
from serve_load import get_json

HERE = Path(__file__).resolve().parent
PROGRAM = HERE.parent / "build/release/bin/shoebox"
TODAY = "2026-06-15"
PAGE = "200"
REPEATS = 5
WHOLE_SEARCHES = {
    "a phrase": "zebra",
    "a person": "my sister with a cake",
    "a trip": "boats on the last trip to Lisbon",
}
PAGES = {
    "timeline": "timeline",
    "timeline page": "timeline/photos?offset=5000",
    "results page": "results?text=giraffes",
    "suggestions": "suggest?text=l",
    "on this day": "on-this-day",
    "world map": "map",
    "city map": "map?box=45.7,4.7,45.85,5&zoom=13",
    "events page": "events?newest&brief&limit=60",
    "trips page": "trips?newest&brief&limit=60",
    "people": "people?limit=200",
    "someone's faces": "people/faces?who=Maya",
    "graph of an event": "graph?node=event:5000&limit=60",
}

Figures = dict[str, float]


@dataclass(frozen=True)
class Bench:
    library: Path
    models: Path | None
    program: Path = PROGRAM
    tells_each: bool = False

    def arguments(self, *words: str) -> list[str]:
        models = ["--models", str(self.models)] if self.models else []
        options = ["--library", str(self.library), "--today", TODAY, "--json", *models]
        return [str(self.program), *options, *words]

    def tell(self, milliseconds: float, what: str) -> None:
        if self.tells_each:
            print(f"{milliseconds:9.1f} ms  {what}", file=sys.stderr)


@dataclass(frozen=True)
class Reply:
    milliseconds: float
    hits: int


def sentences(kind: str) -> list[str]:
    lines = (HERE / "sentences.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t")[1] for line in lines if line.startswith(f"{kind}\t")]


def percentile_95(values: list[float]) -> float:
    return sorted(values)[math.ceil(0.95 * len(values)) - 1]


def milliseconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


@contextmanager
def conversation(bench: Bench, *words: str) -> Iterator[Callable[[str], Reply]]:
    """Gives a function that sends one line to the program, and waits for its reply."""
    pipe = subprocess.PIPE
    with subprocess.Popen(bench.arguments(*words, "--stdin"), stdin=pipe, stdout=pipe) as process:

        def send(sentence: str) -> Reply:
            assert process.stdin and process.stdout
            start = time.perf_counter()
            process.stdin.write(f"{sentence}\n".encode())
            process.stdin.flush()
            line = process.stdout.readline()
            milliseconds = 1000 * (time.perf_counter() - start)
            reply = json.loads(line)
            if "error" in reply:
                raise SystemExit(f"{sentence}: {reply['error']}")
            count = reply.get("match_count", reply.get("evidence_count"))
            bench.tell(milliseconds, f"{count:7}  {sentence}  ->  {reply['plan']}")
            return Reply(milliseconds, len(reply.get("matches", [])))

        yield send


def spread_of(label: str, replies: list[Reply]) -> Figures:
    times = [reply.milliseconds for reply in replies]
    return {
        f"{label}, median (ms)": statistics.median(times),
        f"{label}, 95th percentile (ms)": percentile_95(times),
    }


def whole_processes(bench: Bench) -> Figures:
    def search(sentence: str) -> float:
        arguments = bench.arguments("search", "--limit", PAGE, sentence)
        return 1000 * Command(arguments, Path.cwd(), good_statuses={0, 1}).seconds()

    for derived in (bench.library / "search").glob("derived-*"):
        derived.unlink()
    figures = {"First process after indexing, a trip (ms)": search(WHOLE_SEARCHES["a trip"])}
    for name, sentence in WHOLE_SEARCHES.items():
        times = [search(sentence) for _ in range(REPEATS)]
        figures[f"Whole process, {name} (ms)"] = statistics.median(times)
    return figures


def paged_searches(bench: Bench) -> Figures:
    figures: Figures = {}
    with conversation(bench, "search", "--limit", PAGE) as send:
        for sentence in sentences("warm-up"):
            send(sentence)
        for kind in ("flat", "context", "venue"):
            figures |= spread_of(f"{kind.title()} query", [*map(send, sentences(kind))])
        figures |= spread_of("Venue query again", [*map(send, sentences("venue"))])
    return figures


def complete_searches(bench: Bench) -> Figures:
    with conversation(bench, "search") as send:
        send(sentences("warm-up")[0])
        replies = [*map(send, sentences("flat"))]
    hits = [reply.hits for reply in replies]
    slope = statistics.linear_regression(hits, [reply.milliseconds for reply in replies]).slope
    return spread_of("Flat query without a limit", replies) | {
        "Its matches, median": statistics.median(hits),
        "Its matches, 95th percentile": percentile_95([*map(float, hits)]),
        "Each 1,000 matches (ms)": 1000 * slope,
    }


def questions(bench: Bench) -> Figures:
    with conversation(bench, "ask") as send:
        for sentence in sentences("warm-up"):
            send(f"Who was there: {sentence}?")
        return spread_of("Question", [*map(send, sentences("question"))])


def pages(bench: Bench) -> Figures:
    figures = {}
    arguments = bench.arguments("serve", "--port", "0", "--no-open", "--paused")
    with subprocess.Popen(arguments, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            port = json.loads(server.stdout.readline())["port"]

            def timed(target: str) -> float:
                milliseconds = milliseconds_of(lambda: get_json(port, f"/api/{target}"))
                bench.tell(milliseconds, target)
                return milliseconds

            for sentence in sentences("flat")[:10] + sentences("context")[:5]:
                timed(f"search?limit={PAGE}&q={quote(sentence)}")
            for sentence in sentences("question")[::3]:
                timed(f"ask?q={quote(sentence)}")
            for name, target in PAGES.items():
                figures[f"{name.capitalize()}, first (ms)"] = timed(target)
                figures[f"{name.capitalize()}, again (ms)"] = timed(target)
            figures["Server's memory after all that (MiB)"] = tree_kibibytes(server.pid) / 1024
        finally:
            server.terminate()
    return figures


PARTS = {
    "processes": whole_processes,
    "searches": paged_searches,
    "complete": complete_searches,
    "questions": questions,
    "pages": pages,
}


def measure(library: Path, models: Path | None) -> Figures:
    """Every figure, by a label that ends with its unit."""
    bench = Bench(library, models)
    return {label: figure for part in PARTS.values() for label, figure in part(bench).items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("libraries", nargs="+", type=Path)
    parser.add_argument("--models", type=Path)
    parser.add_argument("--program", type=Path, default=PROGRAM)
    parser.add_argument("--parts", default=",".join(PARTS), help="default: %(default)s")
    parser.add_argument("--each", action="store_true", help="also tell each request's time")
    given = parser.parse_args()
    benches = [Bench(path, given.models, given.program, given.each) for path in given.libraries]
    print("| |", " | ".join(path.name for path in given.libraries), "|")
    print("|---" * (len(benches) + 1) + "|")
    for name in given.parts.split(","):
        columns = [PARTS[name](bench) for bench in benches]
        for label in columns[0]:
            cells = " | ".join(f"{column[label]:,.0f}" for column in columns)
            print(f"| {label} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
