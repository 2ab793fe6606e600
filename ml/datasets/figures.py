"""The statistics that Lv et al. (2021) give for their data set, and how much the machine's results were corrected."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import shapely
from pydantic import Field

from ml.datasets.corrections import Tally, tally_corrections
from ml.datasets.layers import Labels
from ml.evaluation.counts import Count, pooled
from ml.evaluation.drawings import Drawing
from ml.plan.document import Model

SIDE_STEPS = (0, 250, 500, 750, 1000, 1500, 2000, 3000, 4000)
FILL_STEPS = tuple(range(0, 100, 10))


class SheetFigures(Model):
    """Measured once, so that statistics need not read any labels. Sides are in the original's pixels."""

    side: int
    plan_side: int
    fill: float
    kinds: dict[str, int]
    room_types: dict[str, int]
    corrections: dict[str, Tally]


class Bin(Model):
    start: int = Field(description="It reaches up to the next one's start.")
    count: int


class VersionFigures(Model):
    version: str = Field(description="Empty where it was not recorded.")
    images: int
    untouched: int = Field(description="The images on which nothing had to be corrected.")
    changed: dict[str, float] = Field(description="By layer: the percentage of elements added, removed or altered.")


class Statistics(Model):
    images: int
    splits: dict[str, int]
    kinds: dict[str, int] = Field(description="How many rooms, walls, doors and so on are labelled.")
    room_types: dict[str, int]
    sides: list[Bin] = Field(description="Images by their longer side, in pixels.")
    plan_sides: list[Bin] = Field(description="Images by the longer side of the box around the plan.")
    fills: list[Bin] = Field(description="Images by the percentage of them that this box fills.")
    versions: list[VersionFigures]


def measure(whole: Labels, corrected: Labels, machine: Labels | None, original_side: int) -> SheetFigures:
    """`whole` has every layer, and `corrected` only those that count."""
    width, height = whole["image"]
    drawn = shapely.total_bounds([item.shape for item in Drawing(whole).select("wall", "railing", "room")] or None)
    left, top, right, bottom = (min(max(0, at), side) for at, side in zip(drawn, 2 * (width, height), strict=True))
    members = [feature["properties"] for feature in corrected["features"]]
    return SheetFigures(
        side=original_side,
        plan_side=round(max(right - left, bottom - top) * original_side / max(width, height)),
        fill=(right - left) * (bottom - top) / (width * height),
        kinds=Counter(part["kind"] for part in members),
        room_types=Counter(part["type"] for part in members if part["kind"] == "room"),
        corrections=tally_corrections(machine, corrected) if machine else {},
    )


def summarise(sheets: Iterable[tuple[str, str, SheetFigures]]) -> Statistics:
    """From each sheet's split, model version and figures."""
    splits, kinds, room_types = (Counter[str]() for _ in range(3))
    sides, plan_sides, fills = [], [], []
    corrections: dict[str, list[dict[str, Tally]]] = defaultdict(list)
    for split, version, figures in sheets:
        splits[split] += 1
        kinds.update(figures.kinds)
        room_types.update(figures.room_types)
        sides.append(figures.side)
        plan_sides.append(figures.plan_side)
        fills.append(100 * figures.fill)
        if figures.corrections:
            corrections[version].append(figures.corrections)
    return Statistics(
        images=len(sides),
        splits=splits,
        kinds=kinds,
        room_types=dict(room_types.most_common()),
        sides=_histogram(sides, SIDE_STEPS),
        plan_sides=_histogram(plan_sides, SIDE_STEPS),
        fills=_histogram(fills, FILL_STEPS),
        versions=[_version(version, tallies) for version, tallies in corrections.items()],
    )


def _histogram(values: Sequence[float], steps: Sequence[int]) -> list[Bin]:
    counts = Counter(bisect_right(steps, value) - 1 for value in values)
    return [Bin(start=start, count=counts[number]) for number, start in enumerate(steps)]


def _version(version: str, sheets: list[dict[str, Tally]]) -> VersionFigures:
    kept = pooled(Count(layer, *tally) for sheet in sheets for layer, tally in sheet.items())
    return VersionFigures(
        version=version,
        images=len(sheets),
        untouched=sum(all(len(set(tally)) == 1 for tally in sheet.values()) for sheet in sheets),
        changed={layer: round(100 - percent, 1) for layer, percent in kept.items()},
    )
