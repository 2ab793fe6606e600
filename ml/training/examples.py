"""Reads an image's plan GeoJSON into the shapes that training paints as labels."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from ml.recognition.classes import LEAVES, ROOM_TYPES, SYMBOL_TYPES, WORKING_METRES_PER_PIXEL, Structure
from ml.training.settings import TrainingError

Points = NDArray[np.float32]
IMAGE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp")
STRUCTURE_LAYERS = {"rooms", "walls", "openings"}
# With no scale given, the walls are taken to span a square of this side.
USUAL_HOME_METRES = 10
# Thinner walls would fall between the network's output pixels.
THINNEST_METRES = 0.075
SAME_SYMBOL = {"turning_stairs": "stairs", "island": "counter"}


class SymbolLabel(NamedTuple):
    label: int
    corners: Points
    facing: Points  # a unit vector, from its back to its front


@dataclass
class Example:
    image: Path
    metres_per_pixel: float
    has_scale: bool
    has_only_walls: bool
    has_symbols: bool
    rooms: list[tuple[int, list[Points]]] = field(default_factory=list)
    structure: list[tuple[Structure, list[Points]]] = field(default_factory=list)  # in painting order
    end_points: list[tuple[int, Points]] = field(default_factory=list)
    leaves: list[tuple[int, list[Points]]] = field(default_factory=list)
    symbols: list[SymbolLabel] = field(default_factory=list)  # in painting order


def labelled_images(folder: Path) -> list[Path]:
    files = set(folder.iterdir())
    return sorted(f for f in files if f.suffix.lower() in IMAGE_SUFFIXES and f.with_suffix(".geojson") in files)


def read_example(image: Path) -> Example:
    """A file that does not cover rooms, walls and openings teaches only where walls are."""
    data = json.loads(image.with_suffix(".geojson").read_bytes())
    if "walls" not in data.get("covers", ["walls"]):
        raise TrainingError(f"The labels of {image} do not cover its walls.")
    parts = [(feature["properties"], feature["geometry"]) for feature in data["features"]]
    walls = [rings for members, geometry in parts if members["kind"] == "wall" for rings in _polygons(geometry)]
    scale = data.get("metres_per_pixel")
    covers = set(data.get("covers", ()))
    example = Example(
        image, scale or _guess_scale(walls), bool(scale), not covers >= STRUCTURE_LAYERS, "symbols" in covers
    )
    thinnest = THINNEST_METRES / example.metres_per_pixel
    railings, openings = [], []
    for members, geometry in parts:
        kind = members["kind"]
        if kind == "room":
            use = ROOM_TYPES.index(members.get("type") or "other")
            example.rooms += [(use, rings) for rings in _polygons(geometry)]
        elif kind == "wall" and members.get("thickness", thinnest) < thinnest and not members.get("bulge"):
            walls.append([_strip(_middle_line(geometry), thinnest)])
        elif kind == "railing":
            line = np.array(geometry["coordinates"], np.float32)
            railings += [[_strip(line[i : i + 2], 1.2 * thinnest, overshoot=0.5)] for i in range(len(line) - 1)]
        elif kind in ("door", "window"):
            jambs = np.array(geometry["coordinates"], np.float32)[[0, -1]]
            label = Structure.DOORWAY if members.get("type") == "open" else Structure[kind.upper()]
            openings.append((label, [_strip(jambs, max(members.get("thickness", 0), thinnest))]))
            example.end_points.append((int(kind == "window"), jambs))
            if members.get("leaf") in LEAVES:
                example.leaves.append((LEAVES.index(members["leaf"]), [_strip(jambs, 5 * thinnest)]))
        elif kind == "symbol" and (name := SAME_SYMBOL.get(members["type"], members["type"])) in SYMBOL_TYPES:
            turn = np.radians(members.get("angle", 0))
            facing = np.array([-np.sin(turn), np.cos(turn)], np.float32)
            example.symbols.append(SymbolLabel(1 + SYMBOL_TYPES.index(name), _polygons(geometry)[0][0][:-1], facing))
    example.symbols.sort(key=lambda symbol: symbol.label)
    example.structure = [(Structure.RAILING, r) for r in railings] + [(Structure.WALL, w) for w in walls] + openings
    return example


def _polygons(geometry: dict[str, Any]) -> list[list[Points]]:
    polygons = geometry["coordinates"] if geometry["type"] == "MultiPolygon" else [geometry["coordinates"]]
    return [[np.array(ring, np.float32) for ring in rings] for rings in polygons]


def _middle_line(wall: dict[str, Any]) -> Points:
    (x, y), sides, degrees = cv2.minAreaRect(_polygons(wall)[0][0])
    turn = np.radians(degrees + 90 * (sides[1] > sides[0]))
    reach = np.array([np.cos(turn), np.sin(turn)]) * max(sides) / 2
    return np.asarray(np.array([x, y]) + np.array([-reach, reach]), np.float32)


def _strip(ends: Points, width: float, overshoot: float = 0) -> Points:
    along = (ends[1] - ends[0]) / (np.hypot(*(ends[1] - ends[0])) + 1e-6) * width
    start, end, across = ends[0] - along * overshoot, ends[1] + along * overshoot, along[::-1] * (-0.5, 0.5)
    return np.array([start - across, end - across, end + across, start + across], np.float32)


def _guess_scale(walls: list[list[Points]]) -> float:
    if not walls:
        return WORKING_METRES_PER_PIXEL
    return float(USUAL_HOME_METRES / np.sqrt(np.ptp(np.concatenate([rings[0] for rings in walls]), axis=0).prod()))
