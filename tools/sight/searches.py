"""Turns labelled queries into searches: the evidence in each candidate, and the right answers."""

from __future__ import annotations

import json
import re
import subprocess
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

PROGRAMS = Path(__file__).resolve().parents[2] / "build" / "release" / "bin"
LANGUAGES = ("en", "cn")
PURELY_VISUAL_PLAN = re.compile(r'see\("([^"\\]*)"\)')
WINDOW_SIZES = (3, 150)
SMALL_LIBRARY_SIZES = (10, 50)


@dataclass(frozen=True)
class Phrase:
    text: str
    language: str
    wanted: frozenset[str]
    unsure: frozenset[str]
    # Equal for a query's translations and paraphrases, which must stay in one fold.
    subject: int


@dataclass(frozen=True)
class Search:
    queries: Path
    library: Path
    phrase: Phrase
    # "album", "window" (photos in a row, as a filter leaves them) or "small" (a random few).
    scope: str
    generality: float
    familiarity: float
    evidence: Floats
    wanted: Flags


def output_of(command: list[str | Path], lines: list[str]) -> str:
    text = "".join(f"{line}\n" for line in lines)
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def read_phrases(queries_file: Path, library: Path) -> Iterator[Phrase]:
    """The queries that are about the picture alone, as the planner words them."""
    queries = json.loads(queries_file.read_text())
    visual = [query for query in queries if query["Source"] == "V" and query["kind"] != "context"]
    command: list[str | Path] = [PROGRAMS / "shoebox", "--library", library, "--json", "search"]
    for language in LANGUAGES:
        asked = [query for query in visual if f"query_{language}" in query]
        replies = output_of([*command, "--stdin"], [query[f"query_{language}"] for query in asked])
        for query, reply in zip(asked, replies.splitlines(), strict=True):
            if plan := PURELY_VISUAL_PLAN.fullmatch(json.loads(reply)["plan"]):
                wanted = frozenset(query["ground_truth"])
                subject = " ".join(sorted(wanted)) or query.get("query_en", plan[1])
                unsure = frozenset(query["unsure"])
                yield Phrase(plan[1], language, wanted, unsure, zlib.crc32(subject.encode()))


def scopes_of(wanted: Flags, seed: int) -> Iterator[tuple[str, NDArray[np.int64]]]:
    """People mostly ask for what they expect to find, so most scopes are drawn around a match."""
    random = np.random.default_rng(seed)
    everything = np.arange(len(wanted))
    matches = everything[wanted] if wanted.any() else everything
    yield "album", everything
    for anchors in (matches, matches, everything):
        size = int(np.exp(random.uniform(*np.log(WINDOW_SIZES))))
        start = max(0, int(random.choice(anchors) - random.integers(size)))
        yield "window", everything[start : start + size]
    few = random.permutation(everything)[: random.integers(*SMALL_LIBRARY_SIZES)]
    yield "small", np.union1d(few, random.choice(matches, size=random.integers(2)))


def read_searches(queries_file: Path, library: Path) -> Iterator[Search]:
    """Photos marked as unsure are left out of the candidates."""
    phrases = list(read_phrases(queries_file, library))
    texts = [phrase.text for phrase in phrases]
    header, _, table = output_of([PROGRAMS / "shoebox-sight-probe", library], texts).partition(
        "\n\n"
    )
    names = header.splitlines()
    for phrase, line in zip(phrases, table.splitlines(), strict=True):
        generality, familiarity, *values = map(float, line.split())
        sure = [name not in phrase.unsure for name in names]
        evidence = np.array(values)[sure]
        wanted = np.array([name in phrase.wanted for name in names])[sure]
        for scope, rows in scopes_of(wanted, zlib.crc32(phrase.text.encode())):
            traits = generality, familiarity
            yield Search(
                queries_file, library, phrase, scope, *traits, evidence[rows], wanted[rows]
            )
