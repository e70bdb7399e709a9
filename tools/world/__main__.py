"""Puts the world file at the given path, compiling it unless the user's cache has it already."""

import argparse
import fcntl
import gc
import hashlib
import os
import shutil
import sys
from importlib import metadata
from pathlib import Path

from world import sources, tables

KEPT_RESULTS = 4


def cache_folder() -> Path:
    base = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(base) / "shoebox" / "world"


def fingerprint() -> bytes:
    """Eight bytes that change with the compiler or any of its inputs."""
    digest = hashlib.sha256()
    inputs = [
        *sorted(Path(__file__).parent.glob("*.py")),
        *sorted(tables.FOLDER.glob("*.tsv")),
        sources.ZONE_FOLDER / "tzdata.zi",
    ]
    for path in inputs:
        digest.update(path.read_bytes())
    digest.update(metadata.version("holidays").encode())
    digest.update(sources.icu_library().name.encode())
    return digest.digest()[:8]


def drop_old_results(cache: Path) -> None:
    results = sorted(cache.glob("*.bin"), key=lambda path: path.stat().st_mtime)
    for path in results[:-KEPT_RESULTS]:
        path.unlink()


def compile_into(result: Path, version: bytes) -> None:
    # Imported late, so that a build that finds the cached file does not load NumPy and Shapely.
    from world.compiler import compile_world

    print("shoebox: compiling places and holidays (about a minute, once)", file=sys.stderr)
    # Millions of objects are made and none becomes garbage.
    gc.disable()
    partial = result.with_suffix(".partial")
    partial.write_bytes(compile_world(sources.fetch_all(result.parent), version))
    partial.replace(result)


def install(result: Path, output: Path) -> None:
    """Replaces the output in one step, as a running program may have the old one mapped."""
    output.parent.mkdir(parents=True, exist_ok=True)
    partial = output.with_suffix(".partial")
    shutil.copyfile(result, partial)
    partial.replace(output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    output = parser.parse_args().output
    cache = cache_folder()
    cache.mkdir(parents=True, exist_ok=True)
    version = fingerprint()
    result = cache / f"{version.hex()}.bin"
    with (cache / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not result.exists():
            compile_into(result, version)
        result.touch()
        install(result, output)
        drop_old_results(cache)


if __name__ == "__main__":
    main()
