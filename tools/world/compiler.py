"""The steps from the public data to the bytes of the world file."""

from packages import Downloads

from world import additions, natural_earth, sections
from world.cities import find_parts_of_cities
from world.file_writer import FileWriter
from world.geonames import read_geonames
from world.holiday_table import read_holidays
from world.names import all_keys
from world.regions import read_regions
from world.sounds import learn_sounds


def compile_world(downloads: Downloads, version: bytes) -> bytes:
    world = read_geonames(downloads)
    find_parts_of_cities(world)
    natural_earth.name_countries(world)
    land = natural_earth.read_land(world)
    regions = read_regions(world)

    towns = sorted(world.towns, key=lambda town: (sections.site_row(town), town.longitude))
    outlined = [outline.place for outline in land + regions]
    larger = [*world.divisions.values(), *outlined, *world.continents.values()]
    places = towns + list(dict.fromkeys(larger))

    additions.split_between_continents(world, places)
    additions.name_prefectures(world)
    directory = additions.Directory(places)
    additions.add_names(directory)
    places += additions.add_groups(directory)
    additions.mark_famous(places)

    ids = {place: index for index, place in enumerate(places)}
    keys = all_keys(places)
    file = FileWriter()
    sections.write_characters(file, learn_sounds(places))
    sections.write_affixes(file)
    sections.write_holidays(file, read_holidays())
    sections.write_adjectives(file, additions.read_adjectives(directory), ids)
    sections.write_names(file, ids, keys)
    sections.write_places(file, ids, keys)
    sections.write_sites(file, towns)
    sections.write_outlines(file, land, regions, ids)
    return file.finish(version)
