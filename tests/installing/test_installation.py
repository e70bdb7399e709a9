"""Installs the build, and uses it from there as a user and a programmer would."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import pytest

BUILD = Path(os.environ["SHOEBOX_BUILD"])
CASES = [
    line
    for line in (Path(__file__).parent / "completions.txt").read_text().splitlines()
    if not line.startswith("#")
]


def run(*words: str | Path, status: int = 0) -> str:
    done = subprocess.run(words, capture_output=True, text=True, cwd="/", check=False)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout if status == 0 else done.stderr


@pytest.fixture(scope="module")
def prefix(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Path]:
    """Moved after it is installed, since nothing but the systemd unit may depend on its place."""
    home = tmp_path_factory.mktemp("installation")
    run("cmake", "--install", BUILD, "--prefix", home / "100% first")
    yield (home / "100% first").rename(home / "moved here")
    shutil.rmtree(home)


@pytest.fixture(autouse=True)
def own_folders(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    for variable in [name for name in os.environ if name.startswith("SHOEBOX_")]:
        monkeypatch.delenv(variable)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


@pytest.fixture(scope="module")
def photos(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Five, from 11 to 15 July 2021."""
    folder = tmp_path_factory.mktemp("album")
    run(BUILD / "bin" / "face_album", folder)
    return folder / "photos"


def test_the_program_runs_through_a_link(prefix: Path, photos: Path, tmp_path: Path) -> None:
    program = tmp_path / "link"
    program.symlink_to(prefix / "bin" / "shoebox")
    run(program, "index", photos, "--skip", "faces,ocr")
    assert (tmp_path / "data" / "shoebox" / "library").is_dir()
    assert run(program, "search", "12 July 2021") == f"{photos / '2021-07-12.png'}\n"
    answer = run(program, "--json", "ask", "How many photos did I take in July 2021?")
    assert json.loads(answer)["answer"] == "5"


def test_the_example_links_to_the_library(prefix: Path, photos: Path, tmp_path: Path) -> None:
    source = prefix / "share" / "doc" / "shoebox" / "examples" / "search"
    run("cmake", "-G", "Ninja", "-S", source, "-B", tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", tmp_path)
    example = (tmp_path / "search_photos", tmp_path / "library")
    hits = run(*example, photos, "13 July 2021").splitlines()
    assert [hit.split("\t")[0] for hit in hits] == [str(photos / "2021-07-13.png")]
    assert "missing" in run(*example, tmp_path / "missing", "cats", status=2)


@pytest.mark.skipif(sys.platform != "linux", reason="It reads ELF symbols")
def test_the_library_exports_only_what_its_headers_name(prefix: Path) -> None:
    listing = run("nm", "--dynamic", "--defined-only", "-C", prefix / "lib" / "libshoebox.so")
    names = {re.sub(r".*? shoebox::(\w+).*", r"\1", line) for line in listing.splitlines()}
    headers = " ".join(file.read_text() for file in (prefix / "include" / "shoebox").iterdir())
    assert {"Library", "Error"} <= names <= set(re.findall(r"\w+", headers)) - {"Workspace"}


def test_settings_choose_the_folders(
    prefix: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    program = prefix / "bin" / "shoebox"
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", "relative")
    assert f"{tmp_path}/.local/share/shoebox/library" in run(program, "list", status=2)
    assert "whole path" in run(program, "settings", "set", "library.folder", "here", status=2)
    run(program, "settings", "set", "library.folder", "~/from-file")
    assert (tmp_path / "config" / "shoebox" / "settings.toml").is_file()
    assert f"{tmp_path}/from-file" in run(program, "list", status=2)
    monkeypatch.setenv("SHOEBOX_LIBRARY", str(tmp_path / "from-variable"))
    assert "from-variable" in run(program, "list", status=2)
    assert "from-option" in run(program, "list", "--library", tmp_path / "from-option", status=2)


def test_the_manual_has_every_command(prefix: Path) -> None:
    manual = (prefix / "share" / "man" / "man1" / "shoebox.1").read_text().replace("\\-", "-")
    listed = run(prefix / "bin" / "shoebox", "--help").split("SUBCOMMANDS:")[1].split("\n\n")[0]
    commands = re.findall(r"^  (\S+)", listed, re.MULTILINE)
    assert "search" in commands
    assert re.findall(r"^\.SS shoebox (\S+)(?: [\[\\].*)?$", manual, re.MULTILINE) == commands


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has systemd")
def test_the_unit_names_the_installed_program(prefix: Path) -> None:
    unit = (prefix / "share" / "systemd" / "user" / "shoebox.service").read_text()
    assert f'ExecStart="{prefix.parent}/100%% first/bin/shoebox" serve' in unit


def test_the_licences_of_bundled_code_are_there(prefix: Path) -> None:
    licences = (prefix / "share" / "doc" / "shoebox" / "THIRD-PARTY-LICENSES").read_text()
    for name in ("cli11", "leaflet", "d3-quadtree", "Kevin Atkinson"):
        assert name in licences


@pytest.mark.parametrize("case", CASES)
def test_completions(prefix: Path, case: str) -> None:
    typed, expected = case.split(" ->")
    kind, *lines = run(prefix / "bin" / "shoebox", "--complete", *typed.split(" ")).splitlines()
    offered = [line.split("\t")[0] for line in lines] if kind == "words" else [kind]
    assert offered == expected.split()


def test_bash_asks_the_program(prefix: Path) -> None:
    script = """source "$1/share/bash-completion/completions/shoebox"
        COMP_WORDS=("$1/bin/shoebox" search --sort = '') COMP_CWORD=3
        _shoebox && echo "${COMPREPLY[*]}" """
    assert run("bash", "-c", script, "bash", prefix) == "date newest oldest score\n"
