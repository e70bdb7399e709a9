"""Measures how close Shoebox's vectors are to those of `transformers` in fp32.

Run it with a Python that has torch, transformers and pillow. Both sides get the same pixels, so
this measures the arithmetic and not the decoding.
"""

import argparse
import subprocess
from pathlib import Path

import torch
from PIL import Image, ImageOps
from transformers import AutoModel, AutoTokenizer

ROOT = Path(__file__).resolve().parent.parent
REPOSITORY = "google/siglip2-base-patch16-224"
REVISION = "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2"
SIDE = 224
SUFFIXES = {".jpg", ".jpeg", ".png", ".webp"}


def read_pixels(path: Path) -> bytes:
    with Image.open(path) as photo:
        upright = ImageOps.exif_transpose(photo).convert("RGB")
    return bytes(upright.resize((SIDE, SIDE), Image.Resampling.BILINEAR).tobytes())


def to_tensor(pixels: bytes) -> torch.Tensor:
    levels = torch.frombuffer(bytearray(pixels), dtype=torch.uint8)
    return levels.reshape(1, SIDE, SIDE, 3).permute(0, 3, 1, 2) / 127.5 - 1


def compare(kind: str, inputs: bytes, expected: torch.Tensor) -> None:
    command = [str(ROOT / "build/release/bin/embed_stream"), kind]
    output = subprocess.run(command, input=inputs, stdout=subprocess.PIPE, check=True).stdout
    actual = torch.frombuffer(bytearray(output), dtype=torch.float32).reshape(expected.shape)
    cosines = torch.cosine_similarity(actual, expected)
    print(f"{len(cosines)} {kind}: mean cosine {cosines.mean():.4f}, lowest {cosines.min():.4f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="a folder of JPEG, PNG or WebP photos")
    parser.add_argument("--count", type=int, default=50, help="how many, evenly spread (50)")
    arguments = parser.parse_args()
    paths = sorted(path for path in arguments.photos.rglob("*") if path.suffix.lower() in SUFFIXES)
    if not paths or arguments.count < 1:
        parser.error(f"no photos to measure in {arguments.photos}")
    paths = paths[:: max(1, len(paths) // arguments.count)][: arguments.count]

    subprocess.run([ROOT / "scripts/build", "embed_stream"], check=True, stdout=subprocess.DEVNULL)
    torch.set_grad_enabled(False)
    model = AutoModel.from_pretrained(REPOSITORY, revision=REVISION)
    pictures = [read_pixels(path) for path in paths]
    vectors = [model.vision_model(to_tensor(pixels)).pooler_output for pixels in pictures]
    compare("pictures", b"".join(pictures), torch.cat(vectors))

    text = (ROOT / "benchmarks/phrases.txt").read_text(encoding="utf-8")
    tokenizer = AutoTokenizer.from_pretrained(REPOSITORY, revision=REVISION)
    ids = tokenizer(text.lower().splitlines(), padding="max_length", max_length=64).input_ids
    compare("phrases", text.encode(), model.text_model(torch.tensor(ids)).pooler_output)


if __name__ == "__main__":
    main()
