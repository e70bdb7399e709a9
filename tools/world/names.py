"""Every key under which a place can be found, and how far each can be trusted."""

import re
from enum import IntEnum
from functools import cache

from world.affixes import stem
from world.folding import is_chinese, name_key
from world.places import Kind, Place, places_around
from world.tables import items, read_table


class Standing(IntEnum):
    """As NameStanding."""

    OTHER = 0
    NEEDS_KIND = 1
    MAIN = 2


Keys = dict[str, Standing]

UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
SHORT_WORDS = {"saint": "st", "sankt": "st", "sint": "st", "sainte": "ste", "mount": "mt"}
SHORT_WORDS |= {"fort": "ft", "and": ""}
LONG_WORDS = {"st": "saint", "ste": "sainte", "mt": "mount", "ft": "fort"}
CHANGEABLE_WORD = re.compile(rf"\b(?:{'|'.join(SHORT_WORDS | LONG_WORDS)}) ")
# Chinese puts "on the river ..." before a name: 美因河畔法兰克福.
RIVERSIDE = "畔"
ADMINISTRATIVE_SUFFIXES = {
    *"市省县州区郡府都道镇",
    "自治区",
    "壮族自治区",
    "回族自治区",
    "维吾尔自治区",
}
SHORTEST_OTHER_NAME = 4
SHORTEST_JOINED_NAME = 6


@cache
def listed_keys(table: str) -> frozenset[str]:
    """The keys of a table that is a plain list of names."""
    return frozenset(name_key(name) for (names,) in read_table(table) for name in items(names))


def spellings(name: str) -> set[str]:
    """The keys of the ways to type one main name."""
    keys = {name_key(name)}
    if not name.isascii():
        keys.add(name_key(name.lower().translate(UMLAUTS)))
    if "/" in name:
        keys.update(map(name_key, name.split("/")))
    if "(" in name:
        keys.add(name_key(name.partition("(")[0]))
    for key in list(keys):
        if CHANGEABLE_WORD.search(key):
            for words in (SHORT_WORDS, LONG_WORDS):
                keys.add(" ".join(filter(None, (words.get(word, word) for word in key.split()))))
        keys.add(key.removeprefix("the ").rpartition(RIVERSIDE)[2])
    joined = {key.replace(" ", "") for key in keys}
    return keys | {key for key in joined if len(key) >= SHORTEST_JOINED_NAME or not key.isascii()}


def is_noise(name: str) -> bool:
    """Airport codes, and GeoNames' own lower-case romanisations of other scripts."""
    return name.isascii() and (name.islower() or name.isupper() or len(name) < SHORTEST_OTHER_NAME)


def standing_of_other_name(key: str, place: Place) -> Standing:
    """GeoNames gives no language, but a name in a script other than Latin is seldom a mistake."""
    if is_chinese(key) or (place.kind <= Kind.TOWN and not key.isascii() and key[0] > "\u036f"):
        return Standing.MAIN
    return Standing.OTHER


def keys_of(place: Place) -> Keys:
    keys: Keys = {}
    for name in place.other_names:
        if not is_noise(name) and len(key := name_key(name)) > 1:
            keys[key] = standing_of_other_name(key, place)
    for name in (place.name, *place.main_names):
        keys.update(dict.fromkeys(spellings(name), Standing.MAIN))
    if place.kind < Kind.COUNTRY:
        for key, standing in list(keys.items()):
            for short, most in short_forms(key, place):
                keys[short] = max(keys.get(short, Standing.OTHER), min(standing, most))
    for key in listed_keys("everyday_words").intersection(keys) - {name_key(place.name)}:
        keys[key] = Standing.OTHER
    return {key: standing for key, standing in keys.items() if len(key) > 1}


def short_forms(key: str, place: Place) -> list[tuple[str, Standing]]:
    """The key without its affix, and the best standing that this can have."""
    if is_chinese(key):
        plain = key.replace(" ", "").rpartition(RIVERSIDE)[2]
        short = stem(plain)
        # 杭州市 is called 杭州, but 社会群岛 is not called 社会.
        is_name = len(short) > 2 or plain.removeprefix(short) in ADMINISTRATIVE_SUFFIXES
        return [(plain, Standing.MAIN), (short, Standing.MAIN if is_name else Standing.OTHER)]
    if key.endswith((" island", " islands")):
        return [(stem(key), Standing.OTHER)]
    if " " in key and place.kind in (Kind.COUNTY, Kind.PROVINCE):
        # Americans say "Lake County", never "Lake".
        needs_kind = place.kind == Kind.COUNTY and place.country == "US"
        return [(stem(key), Standing.NEEDS_KIND if needs_kind else Standing.MAIN)]
    return []


def yield_to_towns(keys: dict[Place, Keys]) -> None:
    """Plain "Barcelona" is the city, and its province only when the library has no other."""
    for town, town_keys in keys.items():
        if town.kind > Kind.TOWN or not town.is_famous:
            continue
        for division in places_around(town):
            if division.kind in (Kind.COUNTY, Kind.PROVINCE) and not division.same_city:
                shared = keys[division]
                for key in shared.keys() & town_keys.keys():
                    if shared[key] == town_keys[key] == Standing.MAIN:
                        shared[key] = Standing.NEEDS_KIND


def all_keys(places: list[Place]) -> dict[Place, Keys]:
    keys = {place: keys_of(place) for place in places}
    yield_to_towns(keys)
    return keys
