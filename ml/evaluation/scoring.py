"""Scores one result on every layer that its truth covers, and pools the scores by set."""

from collections import defaultdict

from ml.evaluation.counts import Count, pooled
from ml.evaluation.drawings import Drawing
from ml.evaluation.elements import opening_counts, scale_counts, symbol_counts, wall_counts
from ml.evaluation.paper import PaperFigures
from ml.evaluation.rooms import room_counts, space_counts

COUNTERS = {
    "rooms": room_counts,
    "walls": wall_counts,
    "openings": opening_counts,
    "spaces": space_counts,
    "symbols": symbol_counts,
}
ORDER = ("rooms", "tight", "typed", "flawless", "walls", "openings", "spaces", "named", "symbols", "scale2", "scale5",
         "scale10", "trusted", "guess10")  # fmt: skip

Table = dict[str, dict[str, float]]  # figures, by set or by plan


class Scores:
    """A plan's set is its name up to the first hyphen."""

    def __init__(self) -> None:
        self.plans: Table = {}
        self._counts: dict[str, list[Count]] = defaultdict(list)
        self._paper = PaperFigures()

    def add(self, name: str, result: Drawing, truth: Drawing) -> None:
        counters = [counter for layer, counter in COUNTERS.items() if layer in truth.covers]
        counts = [count for counter in (*counters, scale_counts) for count in counter(result, truth)]
        counts.sort(key=lambda count: ORDER.index(count.figure))
        self.plans[name] = pooled(counts)
        for group in dict.fromkeys(("all", name.partition("-")[0] if "-" in name else "all")):
            self._counts[group] += counts
        self._paper.add(result, truth)

    def table(self) -> Table:
        table = {
            group: pooled(sorted(c, key=lambda count: ORDER.index(count.figure))) for group, c in self._counts.items()
        }
        table["all"] |= self._paper.figures()
        return table


def compared(old: dict[str, float], new: dict[str, float]) -> Table:
    change = {name: round(value - old[name], 1) for name, value in new.items() if name in old}
    return {"old": old, "new": new, "change": change}


def figure_names(table: Table) -> list[str]:
    return list(dict.fromkeys(name for figures in table.values() for name in figures))
