"""The types that the package declares are those that it has."""

import ast
import dataclasses
import types
import typing
from pathlib import Path
from typing import Any, Literal

from nanobind.stubgen import StubGen

import shoebox
from shoebox import Library, _native


def declarations(stub: str) -> list[str]:
    body = ast.parse(stub).body
    return [ast.unparse(node) for node in body if not isinstance(node, ast.Import | ast.ImportFrom)]


def test_the_stub_is_the_modules_own() -> None:
    generator = StubGen(_native, include_docstrings=False)
    generator.put(_native)
    stub = Path(shoebox.__file__).with_name("_native.pyi").read_text()
    assert declarations(stub) == declarations(generator.get()), "See docs/python.md to renew it."


def check(value: Any, declared: Any, seen: set[type]) -> None:
    origin, arguments = typing.get_origin(declared), typing.get_args(declared)
    if origin is types.UnionType:
        if value is not None:
            check(value, arguments[0], seen)
    elif origin is Literal:
        assert value in arguments
    elif origin is not None:
        assert type(value) is origin
        for item in value:
            check(item, arguments[0], seen)
    else:
        assert isinstance(value, declared)
        seen.add(declared)
        if dataclasses.is_dataclass(value):
            hints = typing.get_type_hints(declared, localns={"_native": _native})
            for field in dataclasses.fields(value):
                check(getattr(value, field.name), hints[field.name], seen)


def test_records_hold_what_they_declare(own_library: Library) -> None:
    own_library.name_person(own_library.people()[0], "Maya")
    results = [
        own_library.status(),
        own_library.search("the same day as the photos in Porto", rank=2),
        own_library.ask("Which city did I take the most photos in?"),
        own_library.ask("Tell me about Maya"),
        own_library.graph(whole=True),
        *own_library.people(),
        *own_library.events(),
        *own_library.trips(),
    ]
    seen: set[type] = set()
    for result in results:
        check(result, type(result), seen)
    nested = {
        shoebox.Photo,
        shoebox.SearchStep,
        shoebox.TallyLine,
        shoebox.Fact,
        shoebox.End,
        shoebox.Leg,
        shoebox.Root,
    }
    assert nested <= seen
