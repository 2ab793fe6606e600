"""Times, and the Markdown tables that show them."""

import time
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from tqdm import tqdm

SPREAD = ("Median", "95%", "Slowest")


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def spread_of(times: Sequence[float]) -> list[float]:
    return [float(figure) for figure in np.percentile(times, [50, 95, 100])]


def progress[Item](items: Iterable[Item], what: str, total: int | None = None) -> Iterable[Item]:
    return tqdm(items, what, total, leave=False, disable=None)


def table(heads: Sequence[str], rows: Iterable[Sequence[str | float]]) -> str:
    """Numbers are rounded, and set to the right."""
    lines = [heads, *([cell if isinstance(cell, str) else f"{cell:,.0f}" for cell in row] for row in rows)]
    first, *rest = (max(3, *map(len, column)) for column in zip(*lines, strict=True))
    lines.insert(1, ["-" * first, *("-" * (width - 1) + ":" for width in rest)])
    padded = ([line[0].ljust(first), *map(str.rjust, line[1:], rest, strict=False)] for line in lines)
    return "".join(f"| {' | '.join(cells)} |\n" for cells in padded)
