"""Refits the constants of src/query/sight/edge.cpp, and prints cross-validated figures.

Usage, from tools/: python -m sight.fit --album QUERIES.json LIBRARY [--album ...]
See docs/matching.md for the format of the queries.
"""

from __future__ import annotations

import argparse
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np
from sight.searches import Flags, Floats, Search, read_searches

# As in edge.cpp.
CONVINCING_EVIDENCE = 0.14
IMAGINED_CANDIDATES = 8

FOLDS = 5
NEWTON_STEPS = 25
EDGE_BASES, EDGE_SLOPES = np.meshgrid(np.arange(-0.02, 0.04, 0.001), np.arange(0.3, 0.95, 0.01))


@dataclass(frozen=True)
class Rule:
    # One weight for each of needed_terms().
    needed: Floats
    edge_base: float
    edge_per_best: float

    def edge(self, search: Search) -> float:
        best = float(search.evidence.max())
        needed = float(self.needed @ needed_terms(search))
        if best < needed:
            return needed
        return min(best, self.edge_base + self.edge_per_best * min(best, CONVINCING_EVIDENCE))


def needed_terms(search: Search) -> Floats:
    luck = np.sqrt(2 * np.log(len(search.evidence) + IMAGINED_CANDIDATES))
    return np.array([1, luck, search.generality, search.familiarity])


def weight_of(search: Search) -> float:
    """Whole albums are the commonest scope, and searches without an answer are rarer than here."""
    return (2 if search.scope == "album" else 1) * (1 if search.wanted.any() else 0.5)


def logistic_regression(terms: Floats, outcomes: Flags, weights: Floats) -> Floats:
    coefficients = np.zeros(terms.shape[1])
    for _ in range(NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-terms @ coefficients))
        curvature = (terms.T * (weights * chances * (1 - chances))) @ terms
        coefficients += np.linalg.solve(curvature, terms.T @ (weights * (outcomes - chances)))
    return coefficients


def fit_needed(searches: list[Search]) -> Floats:
    """Where it becomes more likely than not that some candidate matches."""
    coefficients = logistic_regression(
        np.array([[search.evidence.max(), *needed_terms(search)] for search in searches]),
        np.array([search.wanted.any() for search in searches]),
        np.array([weight_of(search) for search in searches]),
    )
    return np.asarray(-coefficients[1:] / coefficients[0])


def f1_at(edges: Floats, search: Search) -> Floats:
    order = np.argsort(-search.evidence)
    found = np.searchsorted(-search.evidence[order], -edges, side="right")
    right = np.concatenate([[0], np.cumsum(search.wanted[order])])[found]
    return np.asarray(2 * right / (found + search.wanted.sum()))


def fit_rule(searches: list[Search]) -> Rule:
    """The edge is the line with the best mean F1 over the searches that have an answer."""
    total = np.zeros(EDGE_BASES.shape)
    for search in searches:
        if search.wanted.any():
            best = search.evidence.max()
            edges = np.minimum(best, EDGE_BASES + EDGE_SLOPES * min(best, CONVINCING_EVIDENCE))
            total += weight_of(search) * f1_at(edges, search)
    choice = total.argmax()
    return Rule(fit_needed(searches), EDGE_BASES.flat[choice], EDGE_SLOPES.flat[choice])


def fit_steepness(rule: Rule, searches: list[Search]) -> float:
    """Makes a score read as the chance that the photo matches."""
    margins = np.concatenate([search.evidence - rule.edge(search) for search in searches])
    outcomes = np.concatenate([search.wanted for search in searches])
    weights = np.concatenate(
        [np.full(len(search.wanted), 1 / (1 + search.wanted.sum())) for search in searches]
    )
    return float(logistic_regression(margins[:, None], outcomes, weights)[0])


def held_out_edges(searches: list[Search], fold_of: Callable[[Search], Hashable]) -> list[float]:
    """Each search's edge under a rule fitted without its fold."""
    rules = {
        fold: fit_rule([search for search in searches if fold_of(search) != fold])
        for fold in {fold_of(search) for search in searches}
    }
    return [rules[fold_of(search)].edge(search) for search in searches]


def summary(outcomes: list[tuple[Search, float]]) -> str:
    scores = [float(f1_at(np.array(edge), each)) for each, edge in outcomes if each.wanted.any()]
    refused = [each for each, edge in outcomes if each.evidence.max() < edge]
    unanswerable = len(outcomes) - len(scores)
    rightly_refused = sum(not each.wanted.any() for each in refused)
    mean_f1 = 100 * fmean(scores or [float("nan")])
    reject_f1 = 200 * rightly_refused / max(1, len(refused) + unanswerable)
    return f"F1 {mean_f1:4.1f} of {len(scores):4}   Reject-F1 {reject_f1:4.1f} of {unanswerable:4}"


def report(title: str, searches: list[Search], edges: list[float]) -> None:
    groups: dict[str, list[tuple[Search, float]]] = {}
    for search, edge in zip(searches, edges, strict=True):
        labels = [f"scope {search.scope}"]
        if search.scope == "album":
            labels += [f"album in {search.phrase.language}", str(search.queries)]
        for label in labels:
            groups.setdefault(label, []).append((search, edge))
    print(title)
    for label, outcomes in sorted(groups.items()):
        print(f"  {summary(outcomes)}   {label}")


def print_constants(rule: Rule, steepness: float) -> None:
    names = ("base", "per_luck", "per_generality", "per_familiarity")
    for name, value in zip(names, rule.needed, strict=True):
        print(f"constexpr float needed_{name} = {value:.4f}F;")
    print(f"constexpr float edge_base = {rule.edge_base:.3f}F;")
    print(f"constexpr float edge_per_best = {rule.edge_per_best:.2f}F;")
    print(f"constexpr float log_odds_per_evidence = {steepness:.0f};")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--album",
        nargs=2,
        type=Path,
        action="append",
        required=True,
        metavar=("QUERIES", "LIBRARY"),
    )
    searches = [search for album in parser.parse_args().album for search in read_searches(*album)]
    if len({search.wanted.any() for search in searches}) < 2:
        parser.error("Give purely visual queries, some with an answer and some without.")

    by_query = held_out_edges(searches, lambda search: search.phrase.subject % FOLDS)
    report("Fitted on other queries", searches, by_query)
    if len({search.library for search in searches}) > 1:
        by_album = held_out_edges(searches, lambda search: search.library)
        report("Fitted on other albums", searches, by_album)
    rule = fit_rule(searches)
    print_constants(rule, fit_steepness(rule, searches))


if __name__ == "__main__":
    main()
