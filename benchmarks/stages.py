"""Where a photo's time goes, and the least that it could take with the same networks."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from measuring import Command
from programs import BUILT


@dataclass(frozen=True)
class Stage:
    """Times are in milliseconds of one core, for one photo."""

    name: str
    whole: float
    bare: float


def costs(arguments: list[str], cores: int) -> dict[str, float]:
    """Runs a copy on every core, since cores share a cache, a clock and memory, as in indexing."""
    with ThreadPoolExecutor(cores) as workers:
        lines = workers.map(Command.run, [Command(arguments, BUILT)] * cores)
        runs = [json.loads(line) for line in lines]
    return {name: mean(run[name] for run in runs) for name in runs[0]}


def measure(photos: Path, models: list[str], cores: int) -> list[Stage]:
    photo = costs([str(BUILT / "photo_costs"), str(photos), *models], cores)
    tower = costs([str(BUILT / "tower_costs"), *models], cores)
    products = tower["byte_products"] + tower["attention_products"] + tower["patch_product"]
    return [
        Stage("Decoding", photo["decode"], min(photo["decode"], photo["bare_decode"])),
        Stage("The image tower", tower["tower"], products),
        Stage("Faces", photo["face_search"], photo["face_networks"]),
    ]


def report(stages: list[Stage], rate: float, cores: int) -> None:
    whole = 1000 * cores / rate
    limit = sum(stage.bare for stage in stages)
    rest = Stage("Starting, headers, storing, waiting", whole - sum(one.whole for one in stages), 0)
    print("\n| A photo, in ms of one core | Whole | Share | Bare |\n|---|---|---|---|")
    for stage in [*stages, rest, Stage("All", whole, limit)]:
        print(
            f"| {stage.name} | {stage.whole:.1f} | {stage.whole / whole:.0%} | {stage.bare:.1f} |"
        )
    print(f"\nThe limit is {1000 * cores / limit:.1f} photos a second.", end=" ")
    print(f"Shoebox reaches {limit / whole:.0%} of it.", flush=True)
