"""Turns outlines into runs along parallels, so that a look-up reads one short row."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

# As in src/world/file_format.h.
ROWS_PER_DEGREE = 80
COLUMNS_PER_DEGREE = 180
ROW_COUNT = 180 * ROWS_PER_DEGREE
RUN = np.dtype([("west", "<u2"), ("east", "<u2"), ("place", "<u4")])


def crossings(shape: shapely.Geometry) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """The row and the column of each crossing of a row's middle by the outline, in order."""
    rings = shapely.get_rings(shapely.get_parts(shapely.get_parts(shape)))
    points, ring_of_point = shapely.get_coordinates(rings, return_index=True)
    columns = (points[:, 0] + 180) * COLUMNS_PER_DEGREE
    rows = (points[:, 1] + 90) * ROWS_PER_DEGREE - 0.5
    starts = np.flatnonzero(ring_of_point[:-1] == ring_of_point[1:])
    lowest = np.ceil(np.minimum(rows[starts], rows[starts + 1])).astype(np.int64)
    counts = np.ceil(np.maximum(rows[starts], rows[starts + 1])).astype(np.int64) - lowest
    edges = np.repeat(starts, counts)
    row = np.repeat(lowest - (np.cumsum(counts) - counts), counts) + np.arange(len(edges))
    along = (row - rows[edges]) / (rows[edges + 1] - rows[edges])
    column = columns[edges] + along * (columns[edges + 1] - columns[edges])
    order = np.lexsort((column, row))
    return row[order], column[order]


def pack_runs(outlines: Sequence[tuple[shapely.Geometry, int]]) -> tuple[bytes, bytes]:
    """The runs by row and from west to east, and the index of each row's first run."""
    all_rows, all_runs = [], []
    for shape, place in outlines:
        rows, columns = crossings(shape)
        runs = np.zeros(len(rows) // 2, RUN)
        runs["west"], runs["east"], runs["place"] = columns[0::2], columns[1::2], place
        all_rows.append(rows[0::2])
        all_runs.append(runs)
    rows, runs = np.concatenate(all_rows), np.concatenate(all_runs)
    order = np.lexsort((runs["west"], rows))
    starts = np.searchsorted(rows[order], np.arange(ROW_COUNT + 1))
    return runs[order].tobytes(), starts.astype("<u4").tobytes()
