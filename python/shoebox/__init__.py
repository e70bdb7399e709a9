"""Private, local search over your own photos.

>>> library = shoebox.Library()
>>> library.index("~/Pictures")
>>> library.search("beach last summer")
"""

from shoebox import _native
from shoebox.errors import (
    BadInputError,
    BusyError,
    Error,
    NetworkError,
    NotFoundError,
    StorageError,
    UnsupportedError,
)
from shoebox.library import Library
from shoebox.records import (
    Answer,
    Edge,
    End,
    Event,
    Fact,
    Gallery,
    Graph,
    Hit,
    IndexSummary,
    Leg,
    Node,
    OtherReading,
    Person,
    Photo,
    Problem,
    Progress,
    Root,
    SearchResult,
    SearchStep,
    Status,
    TallyLine,
    Trip,
    Vectors,
)

__version__: str = _native.version

__all__ = [
    "Answer",
    "BadInputError",
    "BusyError",
    "Edge",
    "End",
    "Error",
    "Event",
    "Fact",
    "Gallery",
    "Graph",
    "Hit",
    "IndexSummary",
    "Leg",
    "Library",
    "NetworkError",
    "Node",
    "NotFoundError",
    "OtherReading",
    "Person",
    "Photo",
    "Problem",
    "Progress",
    "Root",
    "SearchResult",
    "SearchStep",
    "Status",
    "StorageError",
    "TallyLine",
    "Trip",
    "UnsupportedError",
    "Vectors",
]
