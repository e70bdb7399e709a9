import os
import pathlib
from collections.abc import Callable, Sequence
from typing import Annotated

import numpy
from numpy.typing import NDArray

import shoebox.records

version: str = "0.1.0"

class Stop:
    def __init__(self) -> None: ...
    def request(self) -> None: ...

class Library:
    def __init__(
        self,
        folder: str | os.PathLike | None,
        models: str | os.PathLike | None,
        today: int | None,
        viewer: str,
    ) -> None: ...
    @property
    def folder(self) -> pathlib.Path: ...
    def close(self) -> None: ...
    def index(
        self,
        folders: Sequence[str | os.PathLike],
        faces: bool,
        ocr: bool,
        stop: Stop,
        on_progress: Callable[[shoebox.records.Progress], None],
        on_warning: Callable[[str], None],
    ) -> shoebox.records.IndexSummary: ...
    def watch(
        self,
        folders: Sequence[str | os.PathLike],
        faces: bool,
        ocr: bool,
        stop: Stop,
        on_progress: Callable[[shoebox.records.Progress], None],
        on_warning: Callable[[str], None],
        on_update: Callable[[shoebox.records.IndexSummary], None],
    ) -> None: ...
    def search(
        self,
        text: str,
        is_plan: bool,
        like: str | os.PathLike | None,
        order: str,
        limit: int | None,
        rank: int,
        offset: int,
    ) -> shoebox.records.SearchResult: ...
    def ask(
        self, text: str, image: str | os.PathLike | None, depth: int, width: int
    ) -> shoebox.records.Answer: ...
    def status(self) -> shoebox.records.Status: ...
    def photo(self, id: int) -> shoebox.records.Photo: ...
    def photo_at(self, file: str | os.PathLike) -> shoebox.records.Photo: ...
    def photos(self) -> shoebox.records.Gallery[shoebox.records.Photo]: ...
    def thumbnail(self, id: int) -> bytes | None: ...
    def people(self, wants_all: bool) -> shoebox.records.Gallery[shoebox.records.Person]: ...
    def name_person(self, who: str, name: str) -> None: ...
    def set_role(self, who: str, role: str) -> None: ...
    def events(self, sentence: str) -> shoebox.records.Gallery[shoebox.records.Event]: ...
    def trips(self, sentence: str) -> shoebox.records.Gallery[shoebox.records.Trip]: ...
    def graph(
        self, name: str | None, node: str | None, wants_all: bool, depth: int, limit: int | None
    ) -> shoebox.records.Graph: ...
    def vectors(
        self, ids: Sequence[int] | None
    ) -> tuple[
        Annotated[NDArray[numpy.int64], dict(shape=(None,))],
        Annotated[NDArray[numpy.float32], dict(shape=(None, None))],
        str,
    ]: ...
    def embed_phrase(
        self, phrase: str
    ) -> Annotated[NDArray[numpy.float32], dict(shape=(None,))]: ...
    def embed_picture(
        self, file: str | os.PathLike
    ) -> Annotated[NDArray[numpy.float32], dict(shape=(None,))]: ...

class ShardOptions:
    def __init__(
        self, folder: str | os.PathLike, faces: bool, ocr: bool, files_per_shard: int
    ) -> None: ...

class ShardWriter:
    def __init__(self, models: str | os.PathLike | None, threads: int) -> None: ...
    def write(self, batch: str | os.PathLike, stop: Stop) -> int: ...

def plan_shards(
    library: Library,
    folders: Sequence[str | os.PathLike],
    options: ShardOptions,
    stop: Stop,
    on_progress: Callable[[shoebox.records.Progress], None],
    on_warning: Callable[[str], None],
) -> tuple[list[pathlib.Path], int, int]: ...
def merge_shards(
    library: Library,
    folders: Sequence[str | os.PathLike],
    options: ShardOptions,
    stop: Stop,
    on_progress: Callable[[shoebox.records.Progress], None],
    on_warning: Callable[[str], None],
) -> tuple[shoebox.records.IndexSummary, int]: ...
