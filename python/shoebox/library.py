"""The Library class: defaults, checks and the manual for the native methods."""

import operator
import os
import threading
from collections.abc import Callable, Iterable
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self, SupportsIndex

from shoebox import _native
from shoebox._arguments import AnyPath, check_counts, whole_path, whole_paths
from shoebox._running import Post, posted, posted_warnings, run_stoppably
from shoebox.errors import BadInputError
from shoebox.records import (
    Answer,
    Event,
    Gallery,
    Graph,
    Hit,
    IndexSummary,
    Person,
    Photo,
    Progress,
    SearchResult,
    Status,
    Trip,
    Vectors,
)

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

AnyPhoto = Photo | Hit | SupportsIndex


def _picture(picture: AnyPath | Photo | Hit) -> Path:
    if isinstance(picture, Hit):
        return picture.photo.path
    return picture.path if isinstance(picture, Photo) else whole_path(picture)


def _photo_id(photo: AnyPhoto) -> int:
    if isinstance(photo, Hit):
        return photo.photo.id
    return photo.id if isinstance(photo, Photo) else operator.index(photo)


def _handle(who: Person | str) -> str:
    return who.handle if isinstance(who, Person) else who


class Library:
    """An index of photos. Any number of threads may share one: calls take turns, without the GIL.

    Nothing is touched until it is needed: `index` creates the folder, and other methods open it.
    Failures raise a subclass of `shoebox.Error`.

    Args:
        folder: Where the index lives. By default, the one that the command line uses.
        models: A folder that is looked at first for models.
        today: The day that "last summer" counts from. By default the real one.
        viewer: The name of the person whom "me" means. By default the library's owner.
    """

    def __init__(
        self,
        folder: AnyPath | None = None,
        *,
        models: AnyPath | None = None,
        today: date | None = None,
        viewer: str | None = None,
    ) -> None:
        self._options = (
            None if models is None else whole_path(models),
            None if today is None else today.toordinal() - date(1970, 1, 1).toordinal(),
            viewer or "",
        )
        self._native = _native.Library(
            None if folder is None else whole_path(folder), *self._options
        )

    @property
    def folder(self) -> Path:
        return self._native.folder

    @property
    def models(self) -> Path | None:
        """The folder that was given for models, if any."""
        return self._options[0]

    def close(self) -> None:
        """Give up the open files and the model's memory. A later call opens them again."""
        self._native.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"shoebox.Library({str(self.folder)!r})"

    def __getstate__(self) -> tuple[Any, ...]:
        return self.folder, self._options

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        folder, self._options = state
        self._native = _native.Library(folder, *self._options)

    def index(
        self,
        folders: AnyPath | Iterable[AnyPath] = (),
        *,
        faces: bool = True,
        ocr: bool = True,
        on_progress: Callable[[Progress], object] | None = None,
        on_warning: Callable[[str], object] | None = None,
        stop: threading.Event | None = None,
    ) -> IndexSummary:
        """Bring the library up to date with some folders; with none, with all that it knows.

        Ctrl-C, an exception in a callback and setting `stop` all end it early, and keep what is
        done. Callbacks run on the calling thread. They, and other threads, may search meanwhile.

        Args:
            faces: False leaves finding faces to a later run.
            ocr: False leaves reading text to a later run.
            on_warning: Hears of files that cannot be read. By default they are logged.
        """
        paths = whole_paths(folders)

        def work(native_stop: _native.Stop, post: Post) -> IndexSummary:
            progress, warn = posted(on_progress, post), posted_warnings(on_warning, post)
            return self._native.index(paths, faces, ocr, native_stop, progress, warn)

        return run_stoppably(work, stop)

    def watch(
        self,
        folders: AnyPath | Iterable[AnyPath] = (),
        *,
        faces: bool = True,
        ocr: bool = True,
        on_update: Callable[[IndexSummary], object] | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        on_warning: Callable[[str], object] | None = None,
        stop: threading.Event | None = None,
    ) -> None:
        """Index, then follow changes until it is stopped in one of the ways that `index` is.

        `on_update` hears of the first update, and of each later one that changes something.
        """
        paths = whole_paths(folders)

        def work(native_stop: _native.Stop, post: Post) -> None:
            progress, warn = posted(on_progress, post), posted_warnings(on_warning, post)
            update = posted(on_update, post)
            self._native.watch(paths, faces, ocr, native_stop, progress, warn, update)

        run_stoppably(work, stop)

    def status(self) -> Status:
        return self._native.status()

    def search(
        self,
        text: str = "",
        *,
        plan: str | None = None,
        like: AnyPath | Photo | Hit | None = None,
        order: Literal["score", "newest", "oldest"] = "score",
        limit: int | None = None,
        offset: int = 0,
        rank: int = 0,
    ) -> SearchResult:
        """Find the photos that a sentence, or else a plan, describes.

        Args:
            like: Keeps only the photos that resemble this picture.
            limit: How many matches to give, after sorting and the offset. By default all.
            rank: How many photos to put in `ranked`, matching or not.
        """
        if text and plan is not None:
            raise BadInputError("Give a sentence or a plan, but not both.")
        check_counts(limit=limit, offset=offset, rank=rank)
        example = None if like is None else _picture(like)
        return self._native.search(
            plan or text, plan is not None, example, order, limit, rank, offset
        )

    def ask(
        self,
        question: str,
        *,
        image: AnyPath | Photo | Hit | None = None,
        depth: int = 2,
        width: int = 4,
    ) -> Answer:
        """Answer a question about the photos, or say what is missing.

        Args:
            image: The picture that "this" refers to.
            depth: For an open question, how many edges of the graph are followed, from 1 to 4.
            width: How many paths are kept at each, from 1 to 20.
        """
        check_counts(depth=depth, width=width)
        return self._native.ask(question, None if image is None else _picture(image), depth, width)

    def photos(self, ids: Iterable[SupportsIndex] | None = None) -> Gallery[Photo]:
        """Every photo, oldest first; or those with some ids, in that order."""
        return self._native.photos() if ids is None else Gallery(map(self.photo, ids))

    def photo(self, id_or_path: SupportsIndex | AnyPath) -> Photo:
        if isinstance(id_or_path, str | os.PathLike):
            return self._native.photo_at(whole_path(id_or_path))
        return self._native.photo(operator.index(id_or_path))

    def thumbnail(self, photo: AnyPhoto) -> bytes | None:
        """A small upright JPEG. None until the picture has been looked at."""
        return self._native.thumbnail(_photo_id(photo))

    def people(self, *, everyone: bool = False) -> Gallery[Person]:
        """The most often seen first. `everyone` adds the hidden, and faces in one photo only."""
        return self._native.people(everyone)

    def name_person(self, who: Person | str, name: str) -> None:
        """Name or rename someone, given by handle, name or role. `shoebox undo` takes it back.

        A nameless group of faces that is given a name in use joins that person.
        """
        self._native.name_person(_handle(who), name)

    def set_role(self, who: Person | str, role: str) -> None:
        """Say what someone is to you: "sister", or "me"."""
        self._native.set_role(_handle(who), role)

    def events(self, search: str = "") -> Gallery[Event]:
        """Oldest first. With a sentence, only those that hold a photo which it finds."""
        return self._native.events(search)

    def trips(self, search: str = "") -> Gallery[Trip]:
        """Oldest first. With a sentence, only those that hold a photo which it finds."""
        return self._native.trips(search)

    def graph(
        self,
        name: str | None = None,
        *,
        node: str | None = None,
        whole: bool = False,
        depth: int = 1,
        limit: int | None = None,
    ) -> Graph:
        """A part of the life graph. By default the named people, their relations and typed facts.

        Args:
            name: Starts from a person, place, date, title or thing.
            node: Starts from the node with this id.
            whole: Gives every event and photo.
            depth: How many edges to follow, from 1 to 3.
            limit: Keeps this many of the nodes that matter most, and no photos.
        """
        check_counts(depth=depth, limit=limit)
        return self._native.graph(name, node, whole, depth, limit)

    def vectors(self, photos: Iterable[AnyPhoto] | None = None) -> Vectors:
        """The vectors of all pictures, by ascending id; or of some, in the order given."""
        ids, values, model = self._native.vectors(
            None if photos is None else [_photo_id(photo) for photo in photos]
        )
        return Vectors(ids, values, model or None)

    def embed_phrase(self, phrase: str) -> "NDArray[np.float32]":
        """A unit vector, whose dot product with a picture's says how well the two fit."""
        return self._native.embed_phrase(phrase)

    def embed_picture(self, picture: AnyPath | Photo | Hit) -> "NDArray[np.float32]":
        """The vector of the picture in a file, which need not be in the library."""
        return self._native.embed_picture(_picture(picture))
