import os
import signal
import subprocess
import sys
import textwrap
import threading
from collections.abc import Callable
from pathlib import Path

import pytest

import shoebox
from shoebox import IndexSummary, Library, Progress

Paint = Callable[[Path, tuple[int, int, int]], None]


@pytest.fixture
def inbox(tmp_path: Path, paint: Paint) -> Path:
    folder = tmp_path / "inbox"
    folder.mkdir()
    paint(folder / "first.png", (200, 0, 0))
    return folder


def test_reports_progress_and_warnings_on_the_calling_thread(
    inbox: Path, tmp_path: Path, caplog: pytest.LogCaptureFixture
) -> None:
    (inbox / "100%s broken.jpg").write_bytes(b"not a picture")
    steps: list[tuple[Progress, threading.Thread]] = []
    library = Library(tmp_path / "library")
    summary = library.index(
        str(inbox),
        faces=False,
        ocr=False,
        on_progress=lambda progress: steps.append((progress, threading.current_thread())),
    )
    assert (summary.embedded, summary.unreadable, summary.was_stopped) == (1, 1, False)
    assert any(progress.step == "Looking at pictures" and progress.done for progress, _ in steps)
    assert {thread for _, thread in steps} == {threading.current_thread()}
    assert "100%s broken.jpg" in caplog.text
    assert [problem.path.name for problem in library.status().problems] == ["100%s broken.jpg"]


def test_ctrl_c_keeps_what_is_done(inbox: Path, tmp_path: Path, paint: Paint) -> None:
    for number in range(7):
        paint(inbox / f"{number}.png", (30 * number, 200, 0))
    done = 0

    def interrupt(progress: Progress) -> None:
        nonlocal done
        if progress.step == "Looking at pictures" and progress.done > 0:
            done = progress.done
            signal.raise_signal(signal.SIGINT)

    library = Library(tmp_path / "library")
    with pytest.raises(KeyboardInterrupt):
        library.index(inbox, faces=False, ocr=False, on_progress=interrupt)
    kept = library.status().embedded
    assert kept >= done > 0
    assert library.index(faces=False, ocr=False).embedded == 8 - kept


def test_an_event_stops_watching(own_library: Library) -> None:
    stop = threading.Event()
    own_library.watch(faces=False, ocr=False, on_update=lambda summary: stop.set(), stop=stop)
    assert stop.is_set()


def test_watches_and_searches_until_ctrl_c(inbox: Path, tmp_path: Path, paint: Paint) -> None:
    library = Library(tmp_path / "library")
    seen = []

    def on_update(summary: IndexSummary) -> None:
        seen.append({photo.path.stem for photo in library.photos()})
        if summary.total == 1:
            paint(inbox / "second.png", (0, 200, 0))
        elif summary.total == 2:
            threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()

    with pytest.raises(KeyboardInterrupt):
        library.watch(inbox, faces=False, ocr=False, on_update=on_update)
    # An update before these finds nothing, if the first file is too fresh to be trusted.
    assert seen[-2:] == [{"first"}, {"first", "second"}]


def test_a_missing_folder_is_an_error(tmp_path: Path) -> None:
    with pytest.raises(shoebox.NotFoundError, match="nowhere"):
        Library(tmp_path / "library").index(tmp_path / "nowhere")


def test_python_ends_cleanly_while_daemon_threads_work(own_library: Library) -> None:
    program = textwrap.dedent("""
        import shoebox, sys, threading
        library = shoebox.Library(sys.argv[1])
        ready = threading.Barrier(3)
        def search():
            library.search("Lisbon")
            ready.wait()
            while True:
                library.search("Lisbon")
        def watch():
            library.watch(faces=False, ocr=False, on_update=lambda summary: ready.wait())
        for work in search, watch:
            threading.Thread(target=work, daemon=True).start()
        ready.wait()
    """)
    ended = subprocess.run(
        [sys.executable, "-c", program, own_library.folder], capture_output=True, timeout=300
    )
    assert (ended.returncode, ended.stderr) == (0, b"")
