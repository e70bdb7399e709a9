"""Reads the project's own tables in data/world."""

from pathlib import Path

FOLDER = Path(__file__).resolve().parents[2] / "data" / "world"


def read_table(name: str) -> list[list[str]]:
    """The tab-separated fields of each line that is neither blank nor a comment."""
    lines = (FOLDER / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


def items(field: str) -> list[str]:
    """The members of a field that lists several, with commas between them."""
    return [item.strip() for item in field.split(",") if item.strip()]
