"""Works out which towns are parts of others, which GeoNames does not say.

The evidence is the codes of their divisions, their populations and the distance between them.
A rule never replaces the result of an earlier one.
"""

from collections import defaultdict
from functools import cache

import shapely

from world.affixes import stem
from world.folding import name_key
from world.geonames import COUNTY_DEPTH, Codes, GeoNames, points_of, population_of
from world.places import KILOMETRES_IN_A_DEGREE, Kind, Place, kilometres_between
from world.tables import items, read_table

PROVINCE_DEPTH = 2
CITY_POPULATION = 100_000
BIG_CITY_POPULATION = 500_000
FAR_LARGER = 5
# Distances in radii of the city.
CORE = 0.27
INNER_CITY = 0.6
FARTHEST_BOROUGH = 0.9
OUTSKIRTS = 1.4
# Kilometres from the edge of a municipality's main town.
FARTHEST_VILLAGE = 12
# A division is the same as its city when this share of its towns are parts of the city.
SAME_CITY_SHARE = 0.9


@cache
def codes_of_rule(rule: str) -> list[str]:
    return next(items(codes) for name, codes in read_table("city_divisions") if name == rule)


def whole_town(town: Place) -> Place:
    return whole_town(town.part_of) if town.part_of else town


def join(town: Place, city: Place) -> None:
    """A capital is a part only of a far larger city, as New Delhi is."""
    stands_alone = town.feature == "PPLC" and town.population * FAR_LARGER > city.population
    if town.part_of is None and whole_town(city) is not town and not stands_alone:
        town.part_of = city


def main_town(members: list[Place]) -> Place:
    """The seat of government unless it is far smaller, so that Venice leads Mestre."""
    large = (town for town in members if town.population * FAR_LARGER >= members[0].population)
    return next(filter(is_seat, large), members[0])


def is_seat(town: Place) -> bool:
    return town.feature.startswith(("PPLA", "PPLC"))


def is_named_for(division: Place | None, city: Place) -> bool:
    if division is None:
        return False
    key = name_key(division.name)
    return not {key, stem(key)}.isdisjoint(map(name_key, [city.name, *city.other_names]))


def outweighs(city: Place, members: list[Place]) -> bool:
    return 2 * city.population >= population_of(members)


def is_within(town: Place, city: Place, radii: float) -> bool:
    return kilometres_between(town, city) <= radii * city.radius


def join_municipalities(world: GeoNames) -> None:
    """Towns that share their smallest division belong to its main town."""
    for codes, members in world.members.items():
        head = main_town(members)
        if len(members) == 1 or len(codes) < COUNTY_DEPTH or head.feature == "PPLX":
            continue
        if len(codes) == COUNTY_DEPTH:
            is_main = outweighs(head, members) and is_named_for(world.divisions.get(codes), head)
        else:
            is_main = outweighs(head, members) or is_seat(head)
        if is_main and head.codes == codes:
            for town in members:
                is_near = kilometres_between(town, head) <= head.radius + FARTHEST_VILLAGE
                is_peer = town.population >= max(BIG_CITY_POPULATION / 2, head.population / 3)
                if town.codes == codes and is_near and not is_peer:
                    join(town, head)


def join_boroughs(world: GeoNames, city: Place) -> None:
    """Takes the smaller divisions that lie in the city, as London does, or New York."""
    boroughs: dict[Codes, list[Place]] = defaultdict(list)
    depth = len(city.codes)
    for town in world.members[city.codes]:
        if len(town.codes) > depth and town.population < city.population:
            boroughs[town.codes[: depth + 1]].append(town)
    # Where a division has the city's name, as for São Paulo, the city's code is merely missing.
    names = {codes: world.divisions[codes].name for codes in boroughs if codes in world.divisions}
    own = [boroughs[codes] for codes, name in names.items() if name.startswith(city.name)]
    for towns in own or boroughs.values():
        weights = [town.population + 1 for town in towns]
        distances = [kilometres_between(town, city) for town in towns]
        moment = sum(weight * far for weight, far in zip(weights, distances, strict=True))
        if moment / sum(weights) > FARTHEST_BOROUGH * city.radius:
            continue
        head = towns[0]
        is_borough = head.population >= CITY_POPULATION and outweighs(head, towns)
        for town in towns:
            if is_within(town, city, OUTSKIRTS):
                if is_borough and head.part_of is city:
                    join(town, head)
                join(town, city)


def join_spanning_cities(world: GeoNames) -> None:
    """A city without a code at some level spans several divisions of that level."""
    cities = [town for town in world.towns if town.population >= 2 * CITY_POPULATION]
    for city in sorted(cities, key=lambda city: -city.population):
        if city.part_of is None and city.feature != "PPLX" and len(city.codes) >= PROVINCE_DEPTH:
            join_boroughs(world, city)


def join_city_provinces(world: GeoNames) -> None:
    """A province that is named for a city with most of its people has no other towns near it."""
    for codes, members in world.members.items():
        city = members[0]
        if len(codes) != PROVINCE_DEPTH or city.population < 2 * CITY_POPULATION:
            continue
        is_compact = all(is_within(town, city, OUTSKIRTS) for town in members)
        fills_it = is_compact or outweighs(city, members)
        if fills_it and is_named_for(world.divisions.get(codes), city):
            is_big = city.population >= 2 * BIG_CITY_POPULATION
            for town in members:
                if is_within(town, city, OUTSKIRTS) and (is_big or not are_separate(town, city)):
                    join(town, city)


def are_separate(town: Place, city: Place) -> bool:
    return any(ours != theirs for ours, theirs in zip(town.codes, city.codes, strict=False))


def may_be_neighbourhood(town: Place, city: Place) -> bool:
    if town.population >= city.population or town.country != city.country:
        return False
    is_big = city.population >= BIG_CITY_POPULATION
    if town.feature == "PPLX":
        is_near = kilometres_between(town, city) <= OUTSKIRTS * city.radius + 3
        return is_near and (is_big or not are_separate(town, city))
    reach = 1 if town.country in codes_of_rule("suburbs") else CORE
    if is_big and is_within(town, city, reach):
        return town.codes[:PROVINCE_DEPTH] == city.codes[:PROVINCE_DEPTH] or city.feature == "PPLC"
    # Most places in a city that are too new to have a feature code are its neighbourhoods.
    return not town.feature and is_within(town, city, INNER_CITY) and not are_separate(town, city)


def join_neighbourhoods(world: GeoNames) -> None:
    """Gives each remaining neighbourhood to the town that it lies deepest in."""
    cities = [town for town in world.towns if town.population >= 5000 and town.feature != "PPLX"]
    # Twice the distance, as degrees of longitude are shorter.
    degrees = [2 * (OUTSKIRTS * city.radius + 3) / KILOMETRES_IN_A_DEGREE for city in cities]
    loose = [town for town in world.towns if town.part_of is None]
    tree = shapely.STRtree(points_of(loose))
    pairs = tree.query(points_of(cities), predicate="dwithin", distance=degrees)
    candidates: dict[Place, list[Place]] = defaultdict(list)
    for city_index, town_index in zip(*pairs.tolist(), strict=True):
        town, city = loose[town_index], cities[city_index]
        can_join = town.feature in ("PPLX", "") or city.population >= BIG_CITY_POPULATION
        if can_join and may_be_neighbourhood(town, city):
            candidates[town].append(city)
    for town, around in candidates.items():
        depths = [
            (are_separate(town, city), kilometres_between(town, city) / city.radius)
            for city in around
        ]
        join(town, around[depths.index(min(depths))])


def mark_districts(world: GeoNames) -> None:
    """A part of a city is a district. A village stays a town, within its municipality."""
    for town in world.towns:
        if town.part_of:
            city = whole_town(town)
            is_urban = city.population >= CITY_POPULATION and is_within(town, city, OUTSKIRTS)
            if is_urban or town.feature == "PPLX":
                town.kind = Kind.DISTRICT


def mark_same_cities(world: GeoNames) -> None:
    """Finds the divisions that people do not tell from their city."""
    for codes, division in world.divisions.items():
        members = world.members.get(codes, [])
        if len(codes) == 1:
            if codes[0] in codes_of_rule("country") and members:
                division.same_city = members[0]
                for town in members:
                    join(town, members[0])
        elif len(codes) == COUNTY_DEPTH and codes[0] in codes_of_rule("county"):
            seats = (town for town in members[:5] if is_named_for(division, town))
            division.same_city = next(seats, None)
        elif members[0].population >= CITY_POPULATION and is_named_for(division, members[0]):
            parts = sum(whole_town(town) is members[0] for town in members)
            is_listed = ".".join(codes) in codes_of_rule("province")
            if is_listed or (len(members) > 5 and parts >= SAME_CITY_SHARE * len(members)):
                division.same_city = members[0]


def join_enclaves(world: GeoNames) -> None:
    """A visit to the Vatican is also one to Rome."""
    cities = [town for town in world.towns if town.population >= BIG_CITY_POPULATION]
    for country in codes_of_rule("enclave"):
        for town in world.members[(country,)]:
            town.part_of = next(city for city in cities if is_within(town, city, INNER_CITY))


def find_parts_of_cities(world: GeoNames) -> None:
    join_municipalities(world)
    join_spanning_cities(world)
    join_city_provinces(world)
    join_neighbourhoods(world)
    mark_same_cities(world)
    mark_districts(world)
    join_enclaves(world)
