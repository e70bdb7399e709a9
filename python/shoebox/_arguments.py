"""Turns what callers pass into what the native module takes."""

import os
from collections.abc import Iterable
from pathlib import Path

from shoebox.errors import BadInputError

AnyPath = str | os.PathLike[str]


def whole_path(path: AnyPath) -> Path:
    if not os.fspath(path):
        raise BadInputError('A path cannot be empty. For the working folder, give ".".')
    # Path.expanduser() would refuse a file named "~1.jpg".
    return Path(os.path.expanduser(path)).absolute()  # noqa: PTH111


def whole_paths(folders: AnyPath | Iterable[AnyPath]) -> list[Path]:
    if isinstance(folders, str | os.PathLike):
        return [whole_path(folders)]
    return [whole_path(folder) for folder in folders]


def check_counts(**counts: int | None) -> None:
    for name, count in counts.items():
        if count is not None and not 0 <= count < 2**31:
            raise BadInputError(f"The {name} must be from 0 to {2**31 - 1:,}, not {count}.")
