"""Indexing on a real Ray, whose nodes are bound to 127.0.0.1. Run it with scripts/ray_python."""

import json
import os
import secrets
import shutil
import socket
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any
from unittest.mock import patch

import pytest

import shoebox

CONTENTS = Path(__file__).parents[2] / "tests" / "shards" / "contents.sql"
DISCS = 24


def contents_of(library: Path) -> list[str]:
    with closing(sqlite3.connect(library / "catalog.sqlite")) as database:
        database.executescript(CONTENTS.read_text())
        lines = [line for (line,) in database.execute("SELECT line FROM contents")]
    with shoebox.Library(library) as opened:
        return lines + [repr(opened.thumbnail(photo)) for photo in opened.photos()]


@pytest.fixture(scope="module")
def archive(
    photos: Path, paint: Callable[..., None], tmp_path_factory: pytest.TempPathFactory
) -> Path:
    folder = tmp_path_factory.mktemp("archive") / "photos"
    shutil.copytree(photos, folder)
    for number in range(DISCS):
        paint(folder / f"disc {number}.png", (10 * number, 90, 40))
    shutil.copy(folder / "disc 0.png", folder / "z copy.png")
    (folder / "broken.jpg").write_text("not a photo")
    return folder


@pytest.fixture(scope="module")
def wanted(archive: Path, models: Path) -> list[str]:
    with shoebox.Library(archive.parent / "alone", models=models) as alone:
        alone.index(archive, ocr=False)
        assert len(alone.people()) == 3
    return contents_of(alone.folder)


@pytest.fixture
def start(archive: Path, models: Path, tmp_path: Path) -> Iterator[Callable[..., Any]]:
    jobs = []

    def start_job(*more: str | Path) -> subprocess.Popen[str]:
        command = [sys.executable, "-m", "shoebox.cluster", archive, "--json", "--skip", "ocr"]
        places = ["--library", tmp_path / "library", "--models", models]
        pipes: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        jobs.append(subprocess.Popen([*command, *places, *more], text=True, **pipes))
        return jobs[-1]

    yield start_job
    for job in jobs:
        job.kill()


def summary_of(job: subprocess.Popen[str]) -> Any:
    output, messages = job.communicate(timeout=300)
    assert job.returncode == 0, messages
    return json.loads(output)


@pytest.fixture
def two_nodes(monkeypatch: pytest.MonkeyPatch) -> Iterator[Any]:
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("RAY_AUTH_MODE", "token")
    monkeypatch.setenv("RAY_AUTH_TOKEN", secrets.token_hex())
    from ray.cluster_utils import Cluster

    cluster = Cluster()
    node = {"num_cpus": 1, "node_ip_address": "127.0.0.1", "object_store_memory": 80 * 2**20}
    # See _start_alone() for why this server stays off.
    with patch("ray._private.node.Node.start_api_server"):
        cluster.add_node(include_dashboard=False, **node)
    cluster.add_node(**node)
    yield cluster
    cluster.shutdown()


def descendants(process: int) -> list[Any]:
    import psutil  # Ray brings it.

    return list(psutil.Process(process).children(recursive=True))


def is_decoding(node: Any) -> bool:
    import psutil

    raylet = node.all_processes["raylet"][0].process.pid
    try:
        return any(child.name() == "shoebox-decode" for child in descendants(raylet))
    except psutil.NoSuchProcess:
        return False


def test_a_killed_node_and_a_second_run_change_nothing(
    two_nodes: Any, start: Callable[..., Any], wanted: list[str], tmp_path: Path
) -> None:
    shards = tmp_path / "shards"
    arguments = ("--address", two_nodes.address, "--shards", shards, "--files-per-shard", "4")
    job = start(*arguments)
    (victim,) = two_nodes.worker_nodes
    while not (any(shards.glob("*.shard")) and is_decoding(victim)):
        assert job.poll() is None, "The second node never worked. " + job.communicate()[1]
        time.sleep(0.05)
    two_nodes.remove_node(victim, allow_graceful=False)
    assert any(shards.glob("*.batch"))

    summary = summary_of(job)
    assert summary["pictures_from_shards"] == summary["changes"]["embedded"] == DISCS + 11
    assert contents_of(tmp_path / "library") == wanted

    assert summary_of(start(*arguments))["changes"]["unchanged"] == DISCS + 11
    assert contents_of(tmp_path / "library") == wanted


def test_a_ray_of_its_own_stays_on_this_computer(
    start: Callable[..., Any], wanted: list[str], tmp_path: Path
) -> None:
    import ray  # noqa: F401 (for psutil)

    job = start()
    for line in job.stderr:
        if line.startswith("Writing shards"):
            break
    processes = descendants(job.pid)
    addresses = {link.laddr.ip for process in processes for link in process.net_connections()}
    assert {address.removeprefix("::ffff:") for address in addresses} == {"127.0.0.1"}
    assert not [process for process in processes if "dashboard.py" in " ".join(process.cmdline())]

    assert summary_of(job)["pictures_from_shards"] == DISCS + 11
    assert contents_of(tmp_path / "library") == wanted
    assert not (tmp_path / "library" / "shards").exists()


def test_mistakes_are_refused_at_once(start: Callable[..., Any], tmp_path: Path) -> None:
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        nobody = f"127.0.0.1:{deaf.getsockname()[1]}"
        for arguments, cause in [
            (["--address", nobody], "needs --shards"),
            (["--address", nobody, "--shards", tmp_path], "No Ray answers"),
            (["--address", "head", "--shards", tmp_path], "HOST:PORT"),
            (["--files-per-shard", "5000"], "from 1 to 4096"),
            (["--shards", os.devnull], os.devnull),
        ]:
            job = start(*arguments)
            messages = job.communicate(timeout=60)[1]
            assert job.returncode == 2
            assert cause in messages
            assert "Traceback" not in messages
