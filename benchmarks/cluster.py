"""Times indexing on a local Ray against one process, and then the merge alone.

Usage: cluster.py FOLDER... [--models DIR] [--repeats N]
"""

import argparse
import json
import statistics
import tempfile
from pathlib import Path

from measuring import Command

ROOT = Path(__file__).resolve().parents[1]
ALONE = [str(ROOT / "build/release/bin/shoebox"), "index"]
ON_RAY = [str(ROOT / "scripts/ray_python"), "-m", "shoebox.cluster"]


def measure(common: list[str], scratch: Path) -> dict[str, float]:
    def seconds(program: list[str], library: str, *more: str) -> float:
        return Command(
            [*program, *common, "--library", str(scratch / library), *more], ROOT
        ).seconds()

    shards = ("--shards", str(scratch / "shards"))
    alone = seconds(ALONE, "alone")
    on_ray = seconds(ON_RAY, "on-ray", *shards)
    # Every file is in a shard by now, so no Ray is started.
    merge = seconds(ON_RAY, "merged", *shards)
    idle = seconds(ON_RAY, "merged", *shards)
    status = Command([ALONE[0], "--json", "--library", str(scratch / "merged"), "status"], ROOT)
    photos = json.loads(status.run())["total"]
    shard_bytes = sum(file.stat().st_size for file in (scratch / "shards").iterdir())
    return {
        "Photos": photos,
        "One process, s": alone,
        "On Ray, s": on_ray,
        "Overhead, %": 100 * (on_ray / alone - 1),
        "Merge, s": merge,
        "The same with nothing to merge, s": idle,
        "Merge, photos a second": photos / (merge - idle),
        "Shards, KiB a photo": shard_bytes / photos / 1024,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--models", type=Path)
    parser.add_argument("--repeats", type=int, default=1)
    given = parser.parse_args()
    common = [str(folder.resolve()) for folder in given.folders]
    common += ["--models", str(given.models.resolve())] if given.models else []
    Command([*ON_RAY, "--help"], ROOT).run()  # Installs Ray.
    runs = []
    for _ in range(given.repeats):
        with tempfile.TemporaryDirectory() as scratch:
            runs.append(measure(common, Path(scratch)))
    for label in runs[0]:
        print(f"| {label} | {statistics.median(run[label] for run in runs):,.1f} |")


if __name__ == "__main__":
    main()
