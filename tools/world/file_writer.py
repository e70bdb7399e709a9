"""The container of the world file. src/world/file_format.h describes its records."""

import struct
from collections.abc import Iterable

MAGIC = b"SBWORLD1"
# In the order of Section.
SECTIONS = [
    "text",
    "characters",
    "places",
    "place_lists",
    "place_names",
    "names",
    "famous_names",
    "adjectives",
    "affixes",
    "sites",
    "site_rows",
    "land",
    "land_rows",
    "regions",
    "region_rows",
    "zones",
    "offset_changes",
    "spellings",
    "holiday_names",
    "holiday_calendars",
    "holiday_spans",
]
ALIGNMENT = 8


class FileWriter:
    def __init__(self) -> None:
        self._sections = {name: bytearray() for name in SECTIONS}
        self._counts = dict.fromkeys(SECTIONS, 0)
        self._texts: dict[str, int] = {}

    def text(self, text: str) -> int:
        """Where the text is stored. Texts that are added together lie together."""
        offset = self._texts.get(text)
        if offset is None:
            pool = self._sections["text"]
            offset = self._texts[text] = len(pool)
            pool += text.encode() + b"\0"
        return offset

    def add(self, section: str, layout: str, records: Iterable[tuple[object, ...]]) -> range:
        """Appends records in a layout of the struct module, and returns their indices."""
        pack = struct.Struct("<" + layout).pack
        packed = [pack(*record) for record in records]
        self._sections[section] += b"".join(packed)
        first = self._counts[section]
        self._counts[section] += len(packed)
        return range(first, first + len(packed))

    def set_bytes(self, section: str, contents: bytes) -> None:
        self._sections[section] = bytearray(contents)

    def finish(self, version: bytes) -> bytes:
        header, body = bytearray(MAGIC + version), bytearray()
        header_size = len(header) + 8 * len(SECTIONS)
        for contents in self._sections.values():
            header += struct.pack("<II", header_size + len(body), len(contents))
            body += contents + bytes(-len(contents) % ALIGNMENT)
        return bytes(header + body)
