"""Reads outlines and their names from Natural Earth, and ties them to GeoNames' divisions."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import shapefile
import shapely

from world.affixes import stem
from world.folding import name_key
from world.geonames import COUNTY_DEPTH, Codes, GeoNames, points_of, summarise
from world.places import Kind, Place
from world.sources import NATURAL_EARTH

Record = dict[str, Any]

MAIN_NAME_FIELDS = ("name_en", "name", "name_zh", "name_zht")
OTHER_LANGUAGES = ("de", "es", "fr", "it", "nl", "pt", "pl", "sv", "tr", "ru", "ja", "ko", "el")
COUNTRY_LANGUAGES = ("de", "es", "fr", "it", "nl", "pt", "ru", "ja", "ko")
# Shares of the towns of two areas.
SAME_AREA, SAME_AREA_IF_SAME_NAME, MOSTLY = 0.75, 0.3, 0.8


@dataclass
class Outline:
    shape: shapely.Geometry
    place: Place


def read_layer(name: str) -> list[tuple[Record, shapely.Geometry]]:
    with shapefile.Reader(NATURAL_EARTH / name) as reader:
        return [
            (
                {field.lower(): value for field, value in entry.record.as_dict().items()},
                shapely.geometry.shape(entry.shape),
            )
            for entry in reader.iterShapeRecords()
            if entry.shape.points
        ]


def main_names(record: Record) -> list[str]:
    return [record[field] for field in MAIN_NAME_FIELDS if record.get(field)]


def add_names(place: Place, record: Record) -> None:
    place.main_names += main_names(record)
    others = [record.get(f"name_{language}") for language in OTHER_LANGUAGES]
    others += (record.get("name_local") or "").split("|")
    place.other_names += filter(None, others)


def name_countries(world: GeoNames) -> None:
    records = [record for record, _ in read_layer("cultural/ne_10m_admin_0_countries")]
    named = set()
    # Outlying territories share their country's code, and have fewer people.
    for record in sorted(records, key=lambda record: -record["pop_est"]):
        country = world.divisions.get((record["iso_a2_eh"],))
        if country and country not in named:
            named.add(country)
            add_names(country, record)
            fields = ["name_long", "formal_en", "admin"]
            fields += [f"name_{language}" for language in COUNTRY_LANGUAGES]
            # Short foreign names are too often words of another language.
            country.main_names += [record[field] for field in fields if len(record[field]) > 5]
            country.latitude, country.longitude = record["label_y"], record["label_x"]


def towns_within(shapes: list[shapely.Geometry], towns: list[Place]) -> list[list[Place]]:
    found: list[list[Place]] = [[] for _ in shapes]
    pairs = shapely.STRtree(points_of(towns)).query(shapes, predicate="intersects")
    for shape_index, town_index in zip(*pairs.tolist(), strict=True):
        found[shape_index].append(towns[town_index])
    return found


def same_division(world: GeoNames, names: list[str], towns: list[Place]) -> Place | None:
    """The province or county of GeoNames that has much the same towns."""
    stems = {stem(name_key(name)) for name in names}
    counts = Counter(town.codes[:2] for town in towns if len(town.codes) >= 2)
    counts.update(town.codes[:COUNTY_DEPTH] for town in towns if len(town.codes) >= COUNTY_DEPTH)
    best, best_margin = None, 0.0
    for codes, shared in counts.items():
        if division := world.divisions.get(codes):
            overlap = shared / (len(towns) + len(world.members[codes]) - shared)
            is_namesake = stem(name_key(division.name)) in stems
            margin = overlap - (SAME_AREA_IF_SAME_NAME if is_namesake else SAME_AREA)
            if margin > best_margin:
                best, best_margin = division, margin
    return best


def common_division(world: GeoNames, towns: list[Place], depth: int) -> Place | None:
    counts: Counter[Codes] = Counter(town.codes[:depth] for town in towns)
    for codes, count in counts.most_common(1):
        if count >= MOSTLY * len(towns):
            return world.divisions.get(codes)
    return None


def new_place(kind: Kind, name: str, shape: shapely.Geometry, towns: list[Place]) -> Place:
    place = Place(kind, name)
    summarise(place, towns)
    centre = shapely.centroid(shape)
    place.latitude, place.longitude = centre.y, centre.x
    countries = {town.country for town in towns}
    place.country = countries.pop() if len(countries) == 1 else ""
    return place


def place_of_unit(
    world: GeoNames, record: Record, shape: shapely.Geometry, towns: list[Place]
) -> Place | None:
    """Where the two sources disagree about the country, GeoNames decides, as it does for towns."""
    country = world.divisions.get((record["iso_a2"],))
    if len(towns) > 2 or country is None:
        country = common_division(world, towns, 1) or country
    names = main_names(record)
    if country is None or not names:
        return country
    towns = [town for town in towns if town.country == country.country]
    place = same_division(world, names, towns)
    if place is None:
        if name_key(names[0]) == name_key(country.name):
            return country
        province = common_division(world, towns, 2)
        place = new_place(Kind.COUNTY if province else Kind.PROVINCE, names[0], shape, towns)
        place.country = country.country
        place.holders.append(province or country)
        for town in towns:
            town.holders.append(place)
    add_names(place, record)
    return place


def read_land(world: GeoNames) -> list[Outline]:
    """The provinces or counties that cover the land, without overlap."""
    layer = read_layer("cultural/ne_10m_admin_1_states_provinces_lakes")
    inside = towns_within([shape for _, shape in layer], world.towns)
    outlines = []
    for (record, shape), towns in zip(layer, inside, strict=True):
        if place := place_of_unit(world, record, shape, towns):
            outlines.append(Outline(shape, place))
    return outlines
