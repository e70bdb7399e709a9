"""Measure what finding faces adds to the processor time of indexing.

The runs with and without faces go side by side, so that a computer whose speed drifts slows both
alike. With --repeats, the pair with the median ratio is reported.

Usage: face_cost.py PHOTOS_FOLDER [--models DIR] [--repeats N] [--program FILE]
"""

import argparse
import json
import resource
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from measuring import Command

ROOT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Run:
    processor_seconds: float
    photos: int
    faces: int


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def index(arguments: argparse.Namespace, skipped: str) -> Run:
    """Makes a new library. This process must have no other child meanwhile."""
    with tempfile.TemporaryDirectory() as library:
        shoebox = [str(arguments.program), "--json", "--library", library]
        if arguments.models:
            shoebox += ["--models", str(arguments.models)]
        start = children_seconds()
        summary = Command([*shoebox, "index", arguments.photos, "--skip", skipped], Path()).run()
        seconds = children_seconds() - start
        faces = json.loads(Command([*shoebox, "faces"], Path()).run())
        if "faces" not in skipped and faces["searched"] == 0:
            raise SystemExit("No photo was searched for faces. Is there a face model?")
        return Run(seconds, json.loads(summary)["embedded"], faces["faces"])


def without_and_with_faces(arguments: argparse.Namespace) -> tuple[Run, Run]:
    with ProcessPoolExecutor(2) as pool:
        without = pool.submit(index, arguments, "faces,ocr")
        with_faces = pool.submit(index, arguments, "ocr")
        return without.result(), with_faces.result()


def ratio(pair: tuple[Run, Run]) -> float:
    return pair[1].processor_seconds / pair[0].processor_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos")
    parser.add_argument("--models", type=Path)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--program", type=Path, default=ROOT / "build/release/bin/shoebox")
    arguments = parser.parse_args()

    pairs = [without_and_with_faces(arguments) for _ in range(arguments.repeats)]
    median = sorted(pairs, key=ratio)[len(pairs) // 2]
    print(f"{median[1].photos} photos, {median[1].faces} faces")
    for name, run in zip(("without faces", "with faces"), median, strict=True):
        print(f"{name:<14} {1000 * run.processor_seconds / run.photos:6.1f} ms a photo")
    print(f"{'added':<14} {100 * (ratio(median) - 1):6.1f}%")


if __name__ == "__main__":
    main()
