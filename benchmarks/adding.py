"""Times opening libraries that make_library has written, and adding photos to them.

Usage: adding.py PHOTOS LIBRARY... [--count N] [--models DIR]

The photos stay in each library, so use ones that it has not seen.
"""

import argparse
import json
import shutil
import statistics
import tempfile
from pathlib import Path

from measuring import Command

PROGRAM = Path(__file__).resolve().parents[1] / "build/release/bin/shoebox"
OPENINGS = 5


def shoebox(library: Path, models: Path | None, *words: str) -> Command:
    options = ["--library", str(library), "--json", *(["--models", str(models)] if models else [])]
    return Command([str(PROGRAM), *options, *words], Path.cwd(), good_statuses={0, 1})


def disk_bytes(library: Path) -> int:
    """Thumbnails aside."""
    files = [path for path in library.rglob("*") if not path.name.startswith("thumbnails")]
    return sum(file.stat().st_size for file in files if file.is_file())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    parser.add_argument("libraries", nargs="+", type=Path)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--models", type=Path)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        added = Path(scratch, "photos")
        added.mkdir()
        for photo in sorted(given.photos.iterdir())[: given.count]:
            shutil.copy(photo, added)
        empty = shoebox(Path(scratch, "empty"), given.models, "index", str(added)).seconds()
        print(f"Adding {given.count} to an empty library: {empty:.1f} s")
        for library in given.libraries:
            size = json.loads(shoebox(library, given.models, "status").run())["total"]
            opening = shoebox(library, given.models, "search", "--limit", "20", "summer 2018")
            opened = statistics.median(opening.seconds() for _ in range(OPENINGS))
            disk = disk_bytes(library) / size / 1024
            adding = shoebox(library, given.models, "index", str(added)).seconds()
            print(
                f"{size:,} photos: opening and searching by date {1000 * opened:.0f} ms; "
                f"{disk:.1f} KiB a photo; adding {adding:.1f} s, ratio {adding / empty:.2f}"
            )


if __name__ == "__main__":
    main()
