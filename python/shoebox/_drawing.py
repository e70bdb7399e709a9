"""HTML for notebooks. Every text is escaped here, and every picture is inside the page."""

import base64
import html
from collections.abc import Iterable
from dataclasses import dataclass

MOST_TILES = 48
"""Thumbnails are saved with the notebook, so a big result draws only its first."""


@dataclass(frozen=True)
class Tile:
    jpeg: bytes | None
    title: str
    detail: str = ""
    tooltip: str = ""


def _escaped(text: str) -> str:
    # A file's name may hold bytes that are no text.
    return html.escape(text.encode(errors="replace").decode())


def _figure(tile: Tile) -> str:
    size = "width:160px;height:120px;border-radius:4px"
    picture = f'<div style="{size};background:#8883"></div>'
    if tile.jpeg is not None:
        source = "data:image/jpeg;base64," + base64.b64encode(tile.jpeg).decode()
        picture = (
            f'<img src="{source}" alt="{_escaped(tile.title)}" style="{size};object-fit:cover">'
        )
    return (
        f'<figure title="{_escaped(tile.tooltip)}" style="margin:0;width:160px">{picture}'
        f'<figcaption style="font-size:12px;overflow-wrap:anywhere">{_escaped(tile.title)}'
        f'<br><span style="opacity:0.7">{_escaped(tile.detail)}</span></figcaption></figure>'
    )


def page(tiles: Iterable[Tile], total: int, lines: Iterable[str | None] = ()) -> str:
    """Some lines of text, then `tiles`, which are the first of `total`."""
    figures = [_figure(tile) for tile in tiles]
    parts = [f"<p>{_escaped(line)}</p>" for line in lines if line]
    parts.append(f'<div style="display:flex;flex-wrap:wrap;gap:8px">{"".join(figures)}</div>')
    if total > len(figures):
        parts.append(f"<p>And {total - len(figures):,} more.</p>")
    # The classes keep MathJax from reading prices in a caption as formulas.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
