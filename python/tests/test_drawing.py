import base64
import os
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path
from typing import Any

from shoebox import Gallery, Library

MARKUP = '"><script>alert(1)</script>'


class Page(HTMLParser):
    """What a browser would make of a result."""

    def __init__(self, result: Any) -> None:
        super().__init__()
        self.tags: set[str] = set()
        self.pictures: list[bytes] = []
        self.text = ""
        self.feed(result._repr_html_().encode().decode())

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tags.add(tag)
        values = dict(attrs)
        self.text += values.get("title") or ""
        if source := values.get("src"):
            self.pictures.append(base64.b64decode(source.removeprefix("data:image/jpeg;base64,")))

    def handle_data(self, data: str) -> None:
        self.text += data


def test_results_draw_their_thumbnails(library: Library) -> None:
    found = library.search("Lisbon")
    assert Page(found).pictures == [library.thumbnail(hit) for hit in found]
    assert Page(found[1:]).pictures == Page(found).pictures[1:]
    assert "3 photos" in Page(found).text
    drawn = [
        found[0],
        found[0].photo,
        library.ask("When was I in Porto?"),
        library.people(),
        library.people()[0],
        library.events(),
        library.trips()[0],
    ]
    assert [len(Page(result).pictures) for result in drawn] == [1, 1, 3, 3, 4, 2, 6]


def test_a_big_result_draws_only_its_first(library: Library) -> None:
    page = Page(Gallery(library.photos() * 10))
    assert len(page.pictures) == 48
    assert "And 62 more." in page.text


def test_text_stays_text(own_library: Library, photos: Path) -> None:
    own_library.name_person(own_library.people()[0], MARKUP)
    captioned = own_library.photo(photos / "red.png")
    oddly_named = replace(
        captioned, caption=None, path=Path(os.fsdecode(b"\xff") + MARKUP + ".png")
    )
    found = replace(own_library.search("Porto"), notes=(MARKUP,))
    for result in captioned, oddly_named, found, own_library.people(), own_library.people()[0]:
        page = Page(result)
        assert "script" not in page.tags
        assert MARKUP in page.text
