"""Every key under which a place can be found, and how far each can be trusted."""

import re
from enum import IntEnum

from world.affixes import stem
from world.folding import is_chinese, name_key
from world.places import Kind, Place, places_around


class Standing(IntEnum):
    """As NameStanding."""

    OTHER = 0
    # A main name once the kind of place is said, because a town inside has it too.
    SHARED_WITH_TOWN = 1
    MAIN = 2


Keys = dict[str, Standing]

UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
SHORT_WORDS = {"saint": "st", "sankt": "st", "sint": "st", "sainte": "ste", "mount": "mt"}
SHORT_WORDS |= {"fort": "ft", "and": ""}
LONG_WORDS = {"st": "saint", "ste": "sainte", "mt": "mount", "ft": "fort"}
CHANGEABLE_WORD = re.compile(rf"\b(?:{'|'.join(SHORT_WORDS | LONG_WORDS)}) ")
# Chinese puts "on the river ..." before a name: 美因河畔法兰克福.
RIVERSIDE = "畔"
SHORTEST_OTHER_NAME = 4
SHORTEST_JOINED_NAME = 6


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
    is_division = place.kind in (Kind.COUNTY, Kind.PROVINCE)
    for key, standing in list(keys.items()):
        if is_chinese(key) and place.kind < Kind.COUNTRY:
            plain = key.replace(" ", "").rpartition(RIVERSIDE)[2]
            variants = {plain, stem(plain)}
        elif " " in key and standing == Standing.MAIN and (is_division or is_island(key, place)):
            variants = {stem(key)}
        else:
            continue
        # "Long Island" is not called "Long", but "Phuket Province" is called "Phuket".
        trust = Standing.OTHER if is_island(key, place) else standing
        for variant in variants:
            keys[variant] = max(keys.get(variant, trust), trust)
    return {key: standing for key, standing in keys.items() if len(key) > 1}


def is_island(key: str, place: Place) -> bool:
    return place.kind <= Kind.REGION and key.endswith((" island", " islands"))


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
                        shared[key] = Standing.SHARED_WITH_TOWN


def all_keys(places: list[Place]) -> dict[Place, Keys]:
    keys = {place: keys_of(place) for place in places}
    yield_to_towns(keys)
    return keys
