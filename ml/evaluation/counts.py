"""Figures that pool over plans, and the matching that they count."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple


class Count(NamedTuple):
    """An F1 score's parts. A plain share is one with a single thing found and wanted."""

    figure: str
    right: float
    found: int = 1
    wanted: int = 1


class Match(NamedTuple):
    quality: float
    found: frozenset[int]
    wanted: frozenset[int]


def pooled(counts: Iterable[Count]) -> dict[str, float]:
    """In percent."""
    by_figure = defaultdict(list)
    for count in counts:
        by_figure[count.figure].append(count)
    return {
        figure: round(200 * sum(c.right for c in parts) / sum(c.found + c.wanted for c in parts), 1)
        for figure, parts in by_figure.items()
        if any(count.wanted for count in parts)
    }


def best_matches(possible: Iterable[Match]) -> list[Match]:
    """The best first, with nothing matched twice."""
    chosen: list[Match] = []
    for match in sorted(possible, key=lambda match: -match.quality):
        if not any(match.found & other.found or match.wanted & other.wanted for other in chosen):
            chosen.append(match)
    return chosen
