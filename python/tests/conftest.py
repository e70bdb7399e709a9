"""A small album, indexed once with the real model, and a model that finds squares as faces."""

import json
import os
import shutil
import struct
import subprocess
import zlib
from collections.abc import Callable
from datetime import UTC, date, datetime
from pathlib import Path

import numpy as np
import pytest

import shoebox

LISBON, PORTO = (38.7223, -9.1393), (41.1496, -8.6110)
TRIP = [
    ("red", (220, 20, 20), "2023-01-14T10:00", LISBON),
    ("green", (20, 170, 30), "2023-01-14T10:20", LISBON),
    ("yellow", (240, 220, 20), "2023-01-14T10:40", LISBON),
    ("orange", (250, 140, 10), "2023-01-15T15:00", PORTO),
    ("brown", (100, 60, 20), "2023-01-15T15:20", PORTO),
    ("grey", (110, 110, 110), "2023-01-15T15:40", PORTO),
]
Colour = tuple[int, int, int]


def pytest_configure() -> None:
    """No test reads the user's settings, or calls their language model."""
    for name in [name for name in os.environ if name.startswith("SHOEBOX_")]:
        if name not in {"SHOEBOX_FACE_ALBUM", "SHOEBOX_ENVIRONMENT"}:
            del os.environ[name]
    os.environ["SHOEBOX_SETTINGS"] = os.devnull


def write_disc(file: Path, colour: Colour) -> None:
    """A PNG of a disc on black."""
    height, width = 240, 320
    down, across = np.ogrid[:height, :width]
    pixels = np.zeros((height, width, 3), np.uint8)
    pixels[np.hypot(down - height / 2, across - width / 2) < 100] = colour
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0),
        b"IDAT" + zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels)),
        b"IEND",
    ]
    framed = [
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    ]
    file.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))


@pytest.fixture(scope="session")
def paint() -> Callable[[Path, Colour], None]:
    return write_disc


@pytest.fixture(scope="session")
def album(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("album")
    subprocess.run([os.environ["SHOEBOX_FACE_ALBUM"], folder], check=True)
    return folder


@pytest.fixture(scope="session")
def models(album: Path) -> Path:
    return album / "models"


@pytest.fixture(scope="session")
def photos(album: Path) -> Path:
    """Five photos of three people in July 2021, and six of discs on a trip in January 2023."""
    folder = album / "photos"
    for name, colour, taken, (latitude, longitude) in TRIP:
        write_disc(folder / f"{name}.png", colour)
        instant = datetime.fromisoformat(taken).replace(tzinfo=UTC)
        sidecar = {
            "title": f"{name}.png",
            "description": '"><script>alert(1)</script>' if name == "red" else "",
            "photoTakenTime": {"timestamp": str(int(instant.timestamp()))},
            "geoData": {"latitude": latitude, "longitude": longitude},
        }
        (folder / f"{name}.png.json").write_text(json.dumps(sidecar))
    return folder


@pytest.fixture(scope="session")
def library(album: Path, photos: Path, models: Path) -> shoebox.Library:
    """For tests that only read."""
    indexed = shoebox.Library(album / "library", models=models, today=date(2024, 3, 1))
    indexed.index(photos, ocr=False)
    return indexed


@pytest.fixture
def own_library(library: shoebox.Library, models: Path, tmp_path: Path) -> shoebox.Library:
    """A copy, for tests that change it."""
    return shoebox.Library(shutil.copytree(library.folder, tmp_path / "library"), models=models)
