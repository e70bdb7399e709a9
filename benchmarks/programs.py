"""The programs that side_by_side.py compares, each over the same folder of photos."""

import json
import os
import shutil
import sqlite3
import statistics
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
from measuring import Command

ROOT = Path(__file__).resolve().parent.parent
BUILT = ROOT / "build/release/bin"
PHRASES = (ROOT / "benchmarks/phrases.txt").read_text(encoding="utf-8").splitlines()
FOUND_OR_NOT = {0, 1}
# rclip's command always searches after indexing, which should not count against its rate.
RCLIP_INDEX = "import os; from rclip.main import init_rclip; init_rclip(os.getcwd(), 8)[2].close()"


class Shoebox:
    name = "Shoebox"

    def __init__(self, photos: Path, library: Path) -> None:
        self.photos = photos
        self.library = library
        self.index = self.command("index", str(photos), "--skip", "ocr")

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

    def grow_to(self, count: int) -> None:
        """Puts a made-up library, with vectors like this one's, in its place."""
        seed = self.library.rename(self.library.with_name("seed"))
        Command([str(BUILT / "make_library"), str(seed), str(self.library), str(count)], ROOT).run()

    def warm_query_milliseconds(self) -> float:
        lines = self.command("search", "--stdin", "--json").run("\n".join(PHRASES) + "\n")
        answers = [json.loads(line) for line in lines.splitlines()]
        # The first one loads the model.
        return statistics.median(
            float(answer["ms"]) for answer in answers[1:] if "V" in answer["sources"]
        )


class Rclip:
    name = "rclip"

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

    def grow_to(self, count: int) -> None:
        """Adds rows that repeat the vectors that it has."""
        with closing(sqlite3.connect(self.database)) as database, database:
            vectors = [row[0] for row in database.execute("SELECT vector FROM images")]
            database.executemany(
                "INSERT INTO images(filepath, modified_at, size, vector) VALUES (?, 0, 0, ?)",
                (
                    (str(self.photos / f"made-up-{number}.jpg"), vectors[number % len(vectors)])
                    for number in range(len(vectors), count)
                ),
            )


class OnnxRuntime:
    name = "fp32 on ONNX Runtime"

    def __init__(self, photos: Path, graph: Path, vectors: Path) -> None:
        self.vectors = vectors
        script = ROOT / "benchmarks/onnx_peer.py"
        self.index = Command([sys.executable, *map(str, (script, graph, photos, vectors))], photos)

    def forget(self) -> None:
        self.vectors.unlink(missing_ok=True)

    def count(self) -> int:
        return len(np.load(self.vectors))


Searcher = Shoebox | Rclip
Indexer = Searcher | OnnxRuntime
