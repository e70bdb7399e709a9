"""Times searches of `shoebox serve` while it looks at pictures, and again once it has finished.

Usage: search_while_indexing.py PHOTOS_FOLDER [--models DIR]

Each search has a phrase that is new to the server, so each runs the text model.
"""

import argparse
import itertools
import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from urllib.parse import quote

from serve_load import PROGRAM, get_json, wait_for_photos

COLOURS = ["red", "green", "blue", "yellow", "white", "black", "brown", "grey", "pink", "purple"]
THINGS = ["car", "boat", "door", "chair", "bird", "flower", "hat", "bicycle", "kite", "cup"]
SIZES = ["small", "large", "tall", "wet", "shiny"]
PAUSE_SECONDS = 0.1
MOST_SEARCHES = 200


def search_seconds(port: int, phrases: Iterator[str]) -> float:
    time.sleep(PAUSE_SECONDS)
    start = time.monotonic()
    get_json(port, f"/api/search?q={quote(next(phrases))}")
    return time.monotonic() - start


def report(label: str, seconds: list[float]) -> None:
    median, slow = statistics.median(seconds), sorted(seconds)[len(seconds) * 95 // 100]
    print(f"{label:9}{len(seconds):4} searches, median {median:.3f} s, p95 {slow:.3f} s")


def measure(port: int) -> None:
    phrases = (" ".join(words) for words in itertools.product(SIZES, COLOURS, THINGS))
    wait_for_photos(port)
    # Until the first vectors are published, a search has nothing to compare a phrase with.
    time.sleep(2.5)
    search_seconds(port, phrases)
    busy: list[float] = []
    while (indexing := get_json(port, "/api/server")["indexing"])["state"] != "watching":
        if indexing["state"] == "failed":
            raise SystemExit(indexing["error"])
        if indexing["step"] == "Looking at pictures" and len(busy) < MOST_SEARCHES:
            busy.append(search_seconds(port, phrases))
        else:
            time.sleep(PAUSE_SECONDS)
    if not busy:
        raise SystemExit("Indexing ended too soon. Name a folder with more photos.")
    report("indexing", busy)
    report("idle", [search_seconds(port, phrases) for _ in busy])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos")
    parser.add_argument("--models")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        command = [str(PROGRAM), "serve", options.photos, "--library", f"{scratch}/library"]
        command += ["--port", "0", "--no-open", "--json", "--skip", "ocr"]
        command += ["--models", options.models] if options.models else []
        with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
            try:
                if not server.stdout or not (announced := server.stdout.readline()):
                    raise SystemExit("The server did not start.")
                measure(json.loads(announced)["port"])
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
