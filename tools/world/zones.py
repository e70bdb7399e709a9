"""Lists the changes of each time zone's offset, from the environment's tzdata."""

from datetime import datetime, timezone
from zoneinfo import ZoneInfo

from world.sources import ZONE_FOLDER

START = int(datetime(1900, 1, 1, tzinfo=timezone.utc).timestamp())
END = int(datetime(2100, 1, 1, tzinfo=timezone.utc).timestamp())
# No offset has been changed and changed back in less time.
STEP = 6 * 24 * 3600


def offset_at(zone: ZoneInfo, instant: int) -> int:
    offset = datetime.fromtimestamp(instant, zone).utcoffset()
    assert offset is not None
    return int(offset.total_seconds())


def first_change(zone: ZoneInfo, before: int, after: int) -> int:
    old = offset_at(zone, before)
    while after - before > 1:
        middle = (before + after) // 2
        if offset_at(zone, middle) == old:
            before = middle
        else:
            after = middle
    return after


def offset_changes(name: str) -> list[tuple[int, int]]:
    """Each instant from which a new offset holds, and that offset, both in seconds."""
    with (ZONE_FOLDER / name).open("rb") as file:
        zone = ZoneInfo.from_file(file)
    changes = [(START, offset_at(zone, START))]
    for instant in range(START + STEP, END, STEP):
        offset = offset_at(zone, instant)
        if offset != changes[-1][1]:
            changes.append((first_change(zone, instant - STEP, instant), offset))
    return changes
