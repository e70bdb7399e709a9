"""Areas that are not administrative, from Natural Earth's physical layers."""

import re

import shapely

from world.geonames import GeoNames
from world.natural_earth import Outline, Record, add_names, new_place, read_layer, towns_within
from world.places import Kind
from world.tables import items, read_table

UNWANTED_REGIONS = {"Continent", "Dragons-be-here", "Lake", "Tundra", "Lowland", "Foothills"}
# Degrees around a lake, and around an island too small to be drawn exactly.
SHORE = 0.03
# In square degrees.
LARGEST_LISTED_ISLAND = 1.5
WATER = re.compile(r"\b(Lake|Loch|Lough|Reservoir|Sea|Bay|Lagoon)\b")
FAMOUS_ISLAND_POPULATION = 50_000
FAMOUS_REGION_RANK = 2


def coastline_of(island: shapely.Geometry, land: shapely.STRtree) -> shapely.Geometry:
    """Islands are drawn roughly, so this takes the pieces of land that lie mostly inside."""
    rough = shapely.make_valid(island)
    near = land.geometries[land.query(rough)]
    small = near[shapely.area(near) < 3 * rough.area]
    inside = small[shapely.area(shapely.intersection(small, rough)) > shapely.area(small) / 3]
    if shapely.area(inside).sum() == 0:
        return rough.buffer(SHORE) if len(near) == 0 else rough
    return shapely.multipolygons(inside)


def english_lake_name(record: Record) -> str:
    """The English field often lacks the word "Lake", and the plain one is often not English."""
    bare = record["name_en"] or record["name"]
    return next((name for name in (record["name"], bare) if WATER.search(name)), f"Lake {bare}")


def listed_islands(world: GeoNames, land: shapely.STRtree) -> list[Outline]:
    shapes, all_names = [], []
    for names, latitude, longitude in read_table("islands"):
        centre = shapely.Point(float(longitude), float(latitude))
        shape = land.geometries[land.nearest(centre)]
        if shape.distance(centre) > SHORE or shape.area > LARGEST_LISTED_ISLAND:
            raise ValueError(f"data/world/islands.tsv has a point on no small island: {names}")
        shapes.append(shape)
        all_names.append(items(names))
    outlines = []
    inside = towns_within(shapes, world.towns)
    for shape, (name, *others), towns in zip(shapes, all_names, inside, strict=True):
        place = new_place(Kind.REGION, name, shape, towns)
        place.main_names, place.is_famous = others, True
        outlines.append(Outline(shape, place))
    return outlines


def read_regions(world: GeoNames) -> list[Outline]:
    """Islands, ranges, deserts, peninsulas and lakes with their shores."""
    pieces = shapely.get_parts([shape for _, shape in read_layer("physical/ne_10m_land")])
    land = shapely.STRtree(shapely.make_valid(pieces, method="structure"))
    countries = {place.name for codes, place in world.divisions.items() if len(codes) == 1}
    layer = []
    for record, shape in read_layer("physical/ne_10m_geography_regions_polys"):
        name = record["name_en"]
        if name and name not in countries and record["featurecla"] not in UNWANTED_REGIONS:
            is_island = record["featurecla"].startswith("Island")
            layer.append((record, coastline_of(shape, land) if is_island else shape))
    for record, shape in read_layer("physical/ne_10m_lakes"):
        if record["name"]:
            record["name_en"] = english_lake_name(record)
            layer.append((record, shape.simplify(SHORE / 4).buffer(SHORE, quad_segs=2)))

    outlines = listed_islands(world, land)
    inside = towns_within([shape for _, shape in layer], world.towns)
    for (record, shape), towns in zip(layer, inside, strict=True):
        place = new_place(Kind.REGION, record["name_en"], shape, towns)
        add_names(place, record)
        if record["featurecla"].startswith("Island"):
            place.is_famous = place.population >= FAMOUS_ISLAND_POPULATION
        else:
            place.is_famous = record["scalerank"] <= FAMOUS_REGION_RANK and bool(towns)
        outlines.append(Outline(shape, place))
    return outlines
