"""Words that say what kind of place a name is: "County", "Provincia di", 市."""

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
    # Empty for words that only the data uses.
    kinds: tuple[Kind, ...]


@cache
def affixes() -> list[Affix]:
    """The longest comes first."""
    found = []
    for side, kind_names, words in read_table("affixes"):
        kinds = tuple(Kind[name.upper()] for name in items(kind_names) if name != "-")
        for key in map(name_key, items(words)):
            space = "" if is_chinese(key) else " "
            text = key + space if side == "before" else space + key
            found.append(Affix(text, side == "before", kinds))
    return sorted(found, key=lambda affix: -len(affix.text))


def stem(key: str) -> str:
    """A name's key without its affix, or all of it where too little would be left."""
    shortest = SHORTEST_CHINESE_STEM if is_chinese(key) else SHORTEST_STEM
    for affix in affixes():
        rest = key.removeprefix(affix.text) if affix.is_prefix else key.removesuffix(affix.text)
        if shortest <= len(rest) < len(key):
            return rest.strip()
    return key
