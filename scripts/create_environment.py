"""Create a conda environment with py-rattler, for computers that have no conda.

Usage: create_environment.py ENVIRONMENT.yml PREFIX
"""

import asyncio
import sys
from pathlib import Path

import yaml
from rattler import VirtualPackage, install, solve


async def create(description: Path, prefix: Path) -> None:
    pins = yaml.safe_load(description.read_text(encoding="utf-8"))["dependencies"]
    packages = await solve(["conda-forge"], pins, virtual_packages=VirtualPackage.detect())
    await install(packages, prefix, execute_link_scripts=True)


if __name__ == "__main__":
    asyncio.run(create(Path(sys.argv[1]), Path(sys.argv[2])))
