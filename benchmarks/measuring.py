"""Times a command, or follows the memory of all of its processes."""

import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

SAMPLE_SECONDS = 0.005
GONE = (FileNotFoundError, ProcessLookupError, PermissionError)


@dataclass(frozen=True)
class Command:
    arguments: list[str]
    folder: Path
    environment: dict[str, str] | None = None
    good_statuses: set[int] = field(default_factory=lambda: {0})

    def run(self, stdin: str = "", while_running: Callable[[int], None] | None = None) -> str:
        """Returns standard output. A failure ends the benchmark, with the command's messages."""
        with tempfile.TemporaryDirectory() as scratch:
            source, output, errors = (Path(scratch, name) for name in ("in", "out", "errors"))
            source.write_text(stdin, encoding="utf-8")
            with source.open() as reader, output.open("w") as writer, errors.open("w") as log:
                process = subprocess.Popen(
                    self.arguments,
                    cwd=self.folder,
                    env=self.environment,
                    stdin=reader,
                    stdout=writer,
                    stderr=log,
                )
                while while_running and process.poll() is None:
                    while_running(process.pid)
                    time.sleep(SAMPLE_SECONDS)
                if process.wait() not in self.good_statuses:
                    messages = errors.read_text(errors="replace")
                    raise SystemExit(f"{' '.join(self.arguments)} failed:\n{messages}")
            return output.read_text(encoding="utf-8", errors="replace")

    def seconds(self) -> float:
        start = time.perf_counter()
        self.run()
        return time.perf_counter() - start

    def peak_mebibytes(self) -> float:
        """Sampling slows the command down, so its time is taken in another run."""
        samples = [0]
        self.run(while_running=lambda process: samples.append(tree_kibibytes(process)))
        return max(samples) / 1024


def tree_kibibytes(process: int) -> int:
    """The proportional set size (PSS) of a process and its descendants."""
    return sum(own_kibibytes(member) for member in process_tree(process))


def process_tree(root: int) -> set[int]:
    parents = {}
    for status in Path("/proc").glob("[0-9]*/stat"):
        try:
            parents[int(status.parent.name)] = int(status.read_bytes().rsplit(b")")[-1].split()[1])
        except GONE:
            continue
    tree = {root}
    while children := {child for child, parent in parents.items() if parent in tree} - tree:
        tree |= children
    return tree


def own_kibibytes(process: int) -> int:
    try:
        lines = Path(f"/proc/{process}/smaps_rollup").read_text().splitlines()
    except GONE:
        return 0
    return sum(int(line.split()[1]) for line in lines if line.startswith("Pss:"))
