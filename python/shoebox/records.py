"""What a Library gives: frozen dataclasses, which can be compared and pickled.

They mirror the structs of include/shoebox/. What is unknown is None. Times are naive, and read
what a clock on the wall showed.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Protocol, SupportsIndex, TypeVar, overload

from shoebox._drawing import MOST_TILES, Tile, counted, page

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from shoebox import _native

Origin = Literal["typed", "read", "inferred"]


class _HasTile(Protocol):
    def _tile(self) -> Tile: ...


_Item = TypeVar("_Item", bound=_HasTile, covariant=True)


class Gallery(tuple[_Item, ...]):
    """A tuple of photos, hits, people, events or trips, which a notebook draws as thumbnails."""

    @overload
    def __getitem__(self, index: SupportsIndex) -> _Item: ...
    @overload
    def __getitem__(self, index: slice) -> Gallery[_Item]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> _Item | Gallery[_Item]:
        if isinstance(index, slice):
            return Gallery(super().__getitem__(index))
        return super().__getitem__(index)

    def __repr__(self) -> str:
        shown = [repr(item) for item in self[:3]]
        if len(self) > len(shown):
            shown.append(f"... and {len(self) - len(shown):,} more")
        return f"Gallery([{', '.join(shown)}])"

    def _repr_html_(self) -> str:
        return self._page(len(self))

    def _page(self, total: int, *lines: str | None) -> str:
        return page((item._tile() for item in self[:MOST_TILES]), total, lines)


class _Drawable:
    """Knows the library that it came from, for thumbnails. A pickled copy does not."""

    _library: _native.Library | None = None

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_library"}

    def _thumbnail(self, photo_id: int | None) -> bytes | None:
        if self._library is None or photo_id is None:
            return None
        return self._library.thumbnail(photo_id)

    def _page_of(self, photo_ids: tuple[int, ...], *lines: str) -> str:
        tiles = (Tile(self._thumbnail(id), f"id {id}") for id in photo_ids[:MOST_TILES])
        return page(tiles, len(photo_ids), lines)


@dataclass(frozen=True)
class Photo(_Drawable):
    """A photo or a video, with its copies and companions."""

    id: int
    """Permanent within its library."""
    path: Path
    kind: str
    """One of photo, video, screenshot, selfie, panorama and scan."""
    taken: datetime | None
    has_clock_time: bool
    """False when only the day is known."""
    utc_offset: timedelta | None
    latitude: float | None
    """As recorded, never an estimate."""
    longitude: float | None
    width: int
    height: int
    caption: str | None
    people: tuple[str, ...]
    is_offline: bool
    """Its drive or share is away, so the file cannot be opened just now."""

    def _tile(self, place: str | None = None, why: str | None = None) -> Tile:
        day = self.taken.date().isoformat() if self.taken else None
        detail = ", ".join(filter(None, [day, place]))
        tooltip = "\n".join(filter(None, [str(self.path), self.caption, why]))
        return Tile(self._thumbnail(self.id), self.path.name, detail, tooltip)

    def _repr_html_(self) -> str:
        return page([self._tile()], 1)


@dataclass(frozen=True)
class Hit:
    photo: Photo
    score: float
    """From 0 to 1."""
    why: str
    """The conditions that it meets, in words."""
    fails: str | None
    """For a near match, the condition that it fails."""
    place: str | None
    place_is_estimated: bool
    """The place is its event's, because it records no position."""
    video_time: timedelta | None
    """How far into a video the picture fits best."""
    stacked: Gallery[Photo]
    """Smaller or recompressed copies, which are no hits of their own."""

    def _tile(self) -> Tile:
        return self.photo._tile(self.place, self.why)

    def _repr_html_(self) -> str:
        return page([self._tile()], 1)


@dataclass(frozen=True)
class OtherReading:
    """Another way to read the sentence, which finds something too."""

    plan: str
    description: str
    match_count: int


@dataclass(frozen=True)
class SearchStep:
    """One link of the reasoning that leads from clues to matches."""

    plan: str
    description: str
    count: int
    anchors: Gallery[Hit]


@dataclass(frozen=True)
class SearchResult:
    """Iterating, indexing, `len` and truth all go to `matches`."""

    plan: str
    """How the sentence was read, as `Library.search(plan=...)` accepts it."""
    description: str
    """The same in English, worded to follow "photos"."""
    sources: str
    """The evidence used: V for the picture, M for time or place, F for a person or pet."""
    matches: Gallery[Hit]
    match_count: int
    """Before the offset and the limit."""
    near: Gallery[Hit] = field(repr=False)
    """The best hundred that fail just one condition."""
    ranked: Gallery[Hit] = field(repr=False)
    """The best `rank` photos, matching or not."""
    reason: str | None
    """Why nothing matches."""
    notes: tuple[str, ...]
    other_readings: tuple[OtherReading, ...]
    steps: tuple[SearchStep, ...] = field(repr=False)
    time_taken: timedelta = field(compare=False)

    def __len__(self) -> int:
        return len(self.matches)

    def __iter__(self) -> Iterator[Hit]:
        return iter(self.matches)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Hit: ...
    @overload
    def __getitem__(self, index: slice) -> Gallery[Hit]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Hit | Gallery[Hit]:
        return self.matches[index]

    def _repr_html_(self) -> str:
        heading = f"{counted(self.match_count, 'photo')} {self.description}"
        return self.matches._page(len(self), heading, self.reason, *self.notes)


@dataclass(frozen=True)
class TallyLine:
    label: str
    count: int


@dataclass(frozen=True)
class Fact:
    text: str
    origin: Origin
    photo_ids: tuple[int, ...] = field(repr=False)


@dataclass(frozen=True)
class Answer:
    answer: str
    """The shortest form: digits, YYYY-MM-DD, a place, names, "yes", "no" or "unknown"."""
    is_known: bool
    text: str
    """In English. For an unknown answer, it says what is missing."""
    unit: str | None
    """What a number counts, in the singular."""
    plan: str | None
    """Selects the photos that the answer was drawn from."""
    evidence: Gallery[Hit] = field(repr=False)
    """At most 200, the surest first."""
    evidence_count: int
    tally: tuple[TallyLine, ...]
    tally_unit: str | None
    facts: tuple[Fact, ...]
    is_written: bool
    """A language model wrote it from `facts`, so it may be wrong where they are right."""
    time_taken: timedelta = field(compare=False)

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.evidence._page(self.evidence_count, self.text)


@dataclass(frozen=True)
class Person(_Drawable):
    """A person, named or not, or a named pet or object."""

    handle: str
    """What commands and plans call them, with or without a name: "#12"."""
    name: str | None
    aliases: tuple[str, ...]
    kind: Literal["person", "pet", "thing"]
    role: str | None
    """What they are to the viewer: "sister", or "me"."""
    role_is_suggested: bool
    is_hidden: bool
    born: date | None
    photo_ids: tuple[int, ...] = field(repr=False)
    cover_id: int | None
    """The photo in which they are easiest to pick out."""
    plan: str

    def _tile(self) -> Tile:
        role = f"{self.role} (suggested)" if self.role_is_suggested else self.role
        detail = ", ".join(filter(None, [role, counted(len(self.photo_ids), "photo")]))
        return Tile(self._thumbnail(self.cover_id), self.name or self.handle, detail)

    def _repr_html_(self) -> str:
        return self._page_of(self.photo_ids, self.name or self.handle)


@dataclass(frozen=True)
class Event(_Drawable):
    """Photos that belong together in time: a meal, a walk, a party."""

    id: int
    """That of its first photo."""
    title: str
    title_is_given: bool
    summary: str
    start: datetime
    end: datetime
    place: str | None
    people: tuple[str, ...]
    tags: tuple[str, ...]
    photo_ids: tuple[int, ...] = field(repr=False)
    cover_id: int | None
    plan: str

    def _tile(self) -> Tile:
        detail = f"{self.start.date()}, {counted(len(self.photo_ids), 'photo')}"
        return Tile(self._thumbnail(self.cover_id), self.title, detail, self.summary)

    def _repr_html_(self) -> str:
        return self._page_of(self.photo_ids, self.title, self.summary)


@dataclass(frozen=True)
class Leg:
    """The days that a trip spent in one town."""

    place: str | None
    first_day: date
    last_day: date
    photo_ids: tuple[int, ...] = field(repr=False)


@dataclass(frozen=True)
class Trip(Event):
    """A journey away from home."""

    legs: tuple[Leg, ...]


@dataclass(frozen=True)
class Node:
    id: str
    """Such as "event:412". It stays the same for as long as what it stands for does."""
    kind: str
    label: str
    origin: Origin
    photo_ids: tuple[int, ...] = field(repr=False)


@dataclass(frozen=True)
class End:
    """A node's part in a fact: "who", "where", "when"."""

    role: str
    node: str


@dataclass(frozen=True)
class Edge:
    """One fact, about two nodes or more. The first end is what it is about."""

    relation: str
    ends: tuple[End, ...]
    sentence: str
    reason: str | None
    origin: Origin
    photo_ids: tuple[int, ...] = field(repr=False)


@dataclass(frozen=True, repr=False)
class Graph:
    """A part of the life graph. Every end of an edge is among the nodes."""

    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    left_out: int
    """How many nodes the limit left out, photos aside."""

    def __repr__(self) -> str:
        return f"<Graph of {counted(len(self.nodes), 'node')}, {counted(len(self.edges), 'edge')}>"


@dataclass(frozen=True, eq=False)
class Vectors:
    ids: NDArray[np.int64]
    """The photo of each row."""
    values: NDArray[np.float32]
    """One row for each photo, of nearly unit length."""
    model: str | None
    """Vectors of different models cannot be compared."""


@dataclass(frozen=True)
class Progress:
    step: str
    """For people, such as "Looking at pictures"."""
    done: int
    total: int
    """Zero when it is not known."""
    counts_bytes: bool


@dataclass(frozen=True)
class IndexSummary:
    """Added, changed, moved and unchanged items make up the total."""

    added: int
    changed: int
    moved: int
    removed: int
    unchanged: int
    duplicates: int
    unreadable: int
    embedded: int
    total: int
    was_stopped: bool


@dataclass(frozen=True)
class Root:
    path: Path
    is_offline: bool


@dataclass(frozen=True)
class Problem:
    """A file that could not be read, and is left alone until it changes."""

    path: Path
    message: str


@dataclass(frozen=True)
class Status:
    items: int
    with_date: int
    with_position: int
    with_estimated_position: int
    embedded: int
    waiting: int
    """Items whose pictures the next run of the indexer will look at."""
    events: int
    earliest: datetime | None
    latest: datetime | None
    roots: tuple[Root, ...]
    problems: tuple[Problem, ...]
    bytes_on_disk: int
    thumbnail_bytes: int
    embedding_model: str | None
    format_version: int
