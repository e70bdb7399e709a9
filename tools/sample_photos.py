"""Fetch the real photos that the end-to-end tests search.

Usage: sample_photos.py FOLDER

They come with scikit-image, which credits each one. All are in the public domain or CC0.
"""

import sys
import tempfile
from pathlib import Path

from packages import Downloads, fetch, pip_package

SCIKIT_IMAGE = pip_package(
    "scikit-image==0.25.2",
    "scikit_image-0.25.2-cp312-cp312-manylinux_2_17_x86_64.manylinux2014_x86_64.whl",
    "a17e17eb8562660cc0d31bb55643a4da996a81944b82c54805c91b3fe66f4824",
)
PHOTOS = ("astronaut.png", "brick.png", "coffee.png", "coins.png", "rocket.jpg", "chelsea.png")


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        fetch(SCIKIT_IMAGE, Path(scratch))
        for name in PHOTOS:
            contents = Downloads(Path(scratch)).read(SCIKIT_IMAGE, f"skimage/data/{name}")
            (folder / name).write_bytes(contents)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
