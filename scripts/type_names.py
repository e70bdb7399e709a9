"""Fails when two files define a type of one name. Usage: type_names.py SOURCE...

The linker would silently give both the same constructor, where it is not inlined.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

DEFINITION = re.compile(r"(?:struct|class|enum class|enum) (\w+)( [^;]*)? \{")


def types_in(source: Path) -> Iterator[str]:
    """Those outside anonymous namespaces, in a file that clang-format has laid out."""
    namespaces: list[str] = []
    for line in source.read_text().splitlines():
        if opened := re.fullmatch(r"namespace ?([\w:]*) \{", line):
            namespaces.append(opened[1])
        elif line.startswith("}  // namespace"):
            namespaces.pop()
        elif all(namespaces) and (defined := DEFINITION.match(line)):
            yield "::".join([*namespaces, defined[1]])


def main() -> None:
    sources_by_type = defaultdict(list)
    for source in sys.argv[1:]:
        for name in set(types_in(Path(source))):
            sources_by_type[name].append(source)
    clashes = [
        f"{name} is defined in {' and '.join(sources)}. Rename one."
        for name, sources in sources_by_type.items()
        if len(sources) > 1
    ]
    sys.exit("\n".join(clashes) or 0)


if __name__ == "__main__":
    main()
