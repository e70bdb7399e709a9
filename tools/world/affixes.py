"""Words that say what kind of place a name is: "County", "Provincia di", 市."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from world.folding import is_chinese, name_key
from world.places import Kind
from world.tables import items, read_table

SHORTEST_CHINESE_STEM = 2
SHORTEST_STEM = 3


@dataclass(frozen=True)
class Affix:
    # With the space that parts it from the name, if there is one.
    text: str
    is_prefix: bool
    # One bit for each kind that it fits, and none for words that only the data uses.
    kinds: int
    # The kinds that it may fit: Capri is an island, but most towns are not.
    doubtful_kinds: int


def bits_of(kind_names: Iterable[str]) -> int:
    return sum(1 << Kind[name.upper()] for name in kind_names)


@cache
def affixes() -> list[Affix]:
    """The longest comes first."""
    found = []
    for side, kind_names, words in read_table("affixes"):
        names = items(kind_names.removeprefix("-"))
        kinds = bits_of(name.removesuffix("?") for name in names)
        doubtful = bits_of(name.removesuffix("?") for name in names if name.endswith("?"))
        for key in map(name_key, items(words)):
            space = "" if is_chinese(key) else " "
            text = key + space if side == "before" else space + key
            found.append(Affix(text, side == "before", kinds, doubtful))
    return sorted(found, key=lambda affix: -len(affix.text))


@cache
def stem(key: str) -> str:
    """A name's key without its affix, or all of it where too little would be left."""
    shortest = SHORTEST_CHINESE_STEM if is_chinese(key) else SHORTEST_STEM
    for affix in affixes():
        rest = key.removeprefix(affix.text) if affix.is_prefix else key.removesuffix(affix.text)
        if shortest <= len(rest) < len(key):
            return rest.strip()
    return key
