"""The figures that Lv et al. (2021) report: pixel accuracy, mIoU, fwIoU, average precision and inclined walls."""

import math
from collections import defaultdict

import numpy as np
import shapely
from numpy.typing import NDArray

from ml.evaluation.drawings import Drawing, Item, overlap
from ml.evaluation.elements import OPENING_KINDS, SCORED_SYMBOLS

CLASSES = ("outside", "room", "wall", "opening")
SAMPLES_ACROSS = 300
INCLINED = math.radians(5)
AP_OVERLAPS = {"AP50": 0.5, "AP75": 0.75}


class PaperFigures:
    """Pools plans as they are added."""

    def __init__(self) -> None:
        self._confusion = np.zeros((len(CLASSES), len(CLASSES)))
        self._detections: dict[tuple[str, str], list[tuple[float, bool]]] = defaultdict(list)
        self._wanted: dict[tuple[str, str], int] = defaultdict(int)
        self._inclined: list[bool] = []

    def add(self, result: Drawing, truth: Drawing) -> None:
        if {"rooms", "walls", "openings"} <= truth.covers and not truth.walls.is_empty:
            x0, y0, x1, y1 = truth.area_of("wall", "room").bounds
            x, y = np.meshgrid(np.linspace(x0, x1, SAMPLES_ACROSS), np.linspace(y0, y1, SAMPLES_ACROSS))
            np.add.at(self._confusion, (_classes(truth, x, y), _classes(result, x, y)), 1)
        if "rooms" in truth.covers:
            self._detect("room", "room", result.select("room"), truth.select("room"))
        if "symbols" in truth.covers and truth.area_of("symbol").area:
            for use in SCORED_SYMBOLS:
                self._detect(
                    "symbol", use, *([s for s in d.select("symbol") if s.type == use] for d in (result, truth))
                )
        if "text" in truth.covers:
            names = ([text for text in d.select("text") if text.type == "room_name"] for d in (result, truth))
            self._detect("name", "name", *names)
        for wall in result.select("wall"):
            if ends := wall.members.get("ends"):
                (x0, y0), (x1, y1) = ends
                self._inclined.append(abs(math.remainder(math.atan2(y1 - y0, x1 - x0), math.pi / 2)) > INCLINED)

    def figures(self) -> dict[str, float]:
        """In percent."""
        shares: dict[str, float] = {}
        if total := self._confusion.sum():
            right, true = self._confusion.diagonal(), self._confusion.sum(axis=1)
            overlaps = right / np.maximum(true + self._confusion.sum(axis=0) - right, 1)
            shares |= {
                "pixels": right.sum() / total,
                "mIoU": overlaps[true > 0].mean(),
                "fwIoU": overlaps @ true / total,
            }
        for figure in dict.fromkeys(figure for (figure, _), count in self._wanted.items() if count):
            keys = [key for key, count in self._wanted.items() if key[0] == figure and count]
            shares[figure] = float(
                np.mean([average_precision(self._detections[key], self._wanted[key]) for key in keys])
            )
        if self._inclined:
            shares["inclined"] = float(np.mean(self._inclined))
        return {name: round(100 * float(share), 1) for name, share in shares.items()}

    def _detect(self, layer: str, use: str, found: list[Item], wanted: list[Item]) -> None:
        found = sorted(found, key=_confidence, reverse=True)
        overlaps = [[overlap(item.shape, true.shape) for true in wanted] for item in found]
        for name, least in AP_OVERLAPS.items():
            key, free = (f"{layer} {name}", use), set(range(len(wanted)))
            self._wanted[key] += len(wanted)
            for item, row in zip(found, overlaps, strict=True):
                hit = max((index for index in free if row[index] >= least), key=row.__getitem__, default=None)
                free -= {hit}
                self._detections[key].append((_confidence(item), hit is not None))


def average_precision(detections: list[tuple[float, bool]], wanted: int) -> float:
    """The area under the precision envelope, from each detection's confidence and whether it was right."""
    is_right = np.array([right for _, right in sorted(detections, key=lambda pair: -pair[0])], bool)
    precisions = is_right.cumsum() / np.arange(1, len(is_right) + 1)
    return float(np.maximum.accumulate(precisions[::-1])[::-1][is_right].sum() / wanted)


def _confidence(item: Item) -> float:
    return float(item.members.get("confidence", 1))


def _classes(drawing: Drawing, x: NDArray[np.float64], y: NDArray[np.float64]) -> NDArray[np.intp]:
    openings = [
        item.shape if item.shape.area else item.shape.buffer(item.members.get("thickness", 2) / 2, cap_style="flat")
        for item in drawing.select(*OPENING_KINDS)
    ]
    # Some truth includes a door's swing, of which only the part in the wall is the opening.
    rooms, classes = drawing.area_of("room"), np.zeros(x.shape, np.intp)
    for number, shape in ((2, drawing.walls), (3, shapely.union_all(openings)), (1, rooms)):
        shapely.prepare(shape)
        classes[shapely.contains_xy(shape, x, y)] = number
    return classes
