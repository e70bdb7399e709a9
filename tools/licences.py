"""Gather the licences of what is compiled into Shoebox, or shipped with it as data.

Usage: licences.py FILE WEB_FOLDER

WEB_FOLDER is where the web app was built. Libraries that are loaded from other packages come with
their own licences. docs/credits.md lists everything.
"""

import json
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from packages import Downloads, fetch
from words import NAMES, SCOWL

# Libraries that are headers in whole or part, then the sources of the file of places and holidays.
CONDA_PACKAGES = (
    *("cli11", "cpp-httplib", "croaring", "fmt", "libhwy", "nanobind", "nlohmann_json"),
    *("tomlplusplus", "xxhash", "holidays", "icu"),
)
WORD_LISTS = (("SCOWL", SCOWL, "package/Copyright"), ("human-names", NAMES, "package/LICENSE"))
WEB_BUILD_TOOLS = {"vite"}


@dataclass(frozen=True)
class Notice:
    name: str
    text: str


def conda_notices() -> Iterator[Notice]:
    for record in sorted(Path(sys.prefix, "conda-meta").glob("*.json")):
        if record.name.rsplit("-", 2)[0] not in CONDA_PACKAGES:
            continue
        package = json.loads(record.read_text(encoding="utf-8"))
        # The texts stay in the installer's cache, which may have been cleaned since.
        folder = Path(package.get("extracted_package_dir", sys.prefix), "info", "licenses")
        files = sorted(file for file in folder.rglob("*") if file.is_file())
        text = "\n".join(file.read_text(encoding="utf-8", errors="replace") for file in files)
        name = f"{package['name']} {package['version']} ({package.get('license')})"
        yield Notice(name, text or "See that package on conda-forge for the text.")


def web_notices(folder: Path) -> Iterator[Notice]:
    def needs(package_folder: Path) -> set[str]:
        package = json.loads((package_folder / "package.json").read_text(encoding="utf-8"))
        return set(package.get("dependencies", {}))

    bundled: set[str] = set()
    waiting = needs(folder) - WEB_BUILD_TOOLS
    while waiting:
        name = waiting.pop()
        bundled.add(name)
        waiting |= needs(folder / "node_modules" / name) - bundled
    for name in sorted(bundled):
        yield Notice(name, (folder / "node_modules" / name / "LICENSE").read_text(encoding="utf-8"))


def word_notices() -> Iterator[Notice]:
    with tempfile.TemporaryDirectory() as scratch:
        for name, package, member in WORD_LISTS:
            fetch(package, Path(scratch))
            yield Notice(name, Downloads(Path(scratch)).read(package, member).decode())


def main(file: Path, web_folder: Path) -> None:
    notices = (*conda_notices(), *web_notices(web_folder), *word_notices())
    sections = (f"{each.name}\n{'=' * len(each.name)}\n\n{each.text.strip()}\n" for each in notices)
    file.write_text("\n\n".join(sections), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
