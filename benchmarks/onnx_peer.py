"""Indexes a folder with Shoebox's own model on ONNX Runtime in fp32, as Immich runs it.

Usage: onnx_peer.py GRAPH PHOTOS_FOLDER VECTORS_FILE

It is given every advantage: JPEGs are decoded at a reduced scale, each core has a photo to itself,
and nothing but the vectors is made or stored.
"""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from PIL import Image, ImageOps

SIDE = 224
SUFFIXES = {".jpg", ".jpeg", ".png", ".webp"}


def read_pixels(path: Path) -> NDArray[np.float32]:
    with Image.open(path) as photo:
        photo.draft("RGB", (SIDE, SIDE))
        upright = ImageOps.exif_transpose(photo).convert("RGB")
    levels = np.asarray(upright.resize((SIDE, SIDE), Image.Resampling.BILINEAR), np.float32)
    return levels.transpose(2, 0, 1)[np.newaxis] / np.float32(127.5) - np.float32(1)


def main() -> None:
    graph, photos, vectors = (Path(argument) for argument in sys.argv[1:])
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(graph, options)
    paths = sorted(path for path in photos.rglob("*") if path.suffix.lower() in SUFFIXES)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as workers:
        results = workers.map(lambda path: session.run(None, {"input": read_pixels(path)}), paths)
        np.save(vectors, np.array([outputs[0].ravel() for outputs in results]))


if __name__ == "__main__":
    main()
