"""Writes reference.jsonl: what `transformers` gives, in fp32, for some pictures and phrases.

Run it with a Python that has torch and transformers. Vectors are scaled to whole numbers within
±999, which keeps their direction to six digits.
"""

import json
from pathlib import Path

import torch
from transformers import AutoModel, AutoTokenizer

REPOSITORY = "google/siglip2-base-patch16-224"
REVISION = "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2"
SIDE = 224

# A picture is discs painted in order: column, row, radius, red, green, blue.
SKY = [112, 112, 200, 120, 180, 240]
PICTURES = {
    "sun over a hill": [SKY, [170, 50, 28, 255, 220, 40], [80, 420, 270, 50, 150, 60]],
    "snowman": [
        SKY,
        [112, 165, 52, 250, 250, 250],
        [112, 85, 36, 250, 250, 250],
        [100, 78, 4, 0, 0, 0],
        [124, 78, 4, 0, 0, 0],
        [112, 92, 5, 240, 120, 0],
    ],
    "target": [
        [112, 112, 160 - 20 * ring, 230, 230 * (ring % 2), 230 * (ring % 2)] for ring in range(8)
    ],
}
EMBEDDED_PHRASES = ["a photo of a Zebra.", "海边的日落", "Crème brûlée à Zürich", "🎂🎉", ""]
TOKENIZED_PHRASES = [
    "  two  spaces,\ta tab\nand a line ",
    "ΟΔΟΣ İstanbul STRAßE",
    "cafe\u0301 2024-03-15 £12.50",
    "妈妈 at the beach 去年夏天",
    "👨‍👩‍👧 \U00020bb7 \U000e0001",
    "<b>bold</b> <table>",
    "a very long sentence " * 20,
    "长" * 2000,
]


def paint(discs: list[list[int]]) -> torch.Tensor:
    rows, columns = torch.meshgrid(torch.arange(SIDE), torch.arange(SIDE), indexing="ij")
    picture = torch.zeros(SIDE, SIDE, 3)
    for column, row, radius, *colour in discs:
        inside = (columns - column) ** 2 + (rows - row) ** 2 <= radius**2
        picture[inside] = torch.tensor(colour).float()
    return picture.permute(2, 0, 1)[None] / 127.5 - 1


def whole_numbers(vector: torch.Tensor) -> list[int]:
    return [round(value) for value in (999 * vector / vector.abs().max()).tolist()]


def main() -> None:
    torch.set_grad_enabled(False)
    model = AutoModel.from_pretrained(REPOSITORY, revision=REVISION)
    tokenizer = AutoTokenizer.from_pretrained(REPOSITORY, revision=REVISION)
    cases: list[dict[str, object]] = []
    for name, discs in PICTURES.items():
        vector = model.vision_model(paint(discs)).pooler_output[0]
        cases.append({"picture": name, "discs": discs, "vector": whole_numbers(vector)})
    for phrase in EMBEDDED_PHRASES + TOKENIZED_PHRASES:
        # The model was trained on lower case, which its tokenizer leaves to the caller.
        ids = tokenizer(phrase.lower(), padding="max_length", max_length=64, truncation=True)
        cases.append({"phrase": phrase, "ids": ids.input_ids})
        if phrase in EMBEDDED_PHRASES:
            vector = model.text_model(torch.tensor([ids.input_ids])).pooler_output[0]
            cases[-1]["vector"] = whole_numbers(vector)
    lines = [json.dumps(case, ensure_ascii=False, separators=(",", ":")) + "\n" for case in cases]
    Path(__file__).with_name("reference.jsonl").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
