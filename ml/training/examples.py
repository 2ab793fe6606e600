"""Reads an image's plan GeoJSON into the shapes that training paints as labels."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from ml.datasets.layers import LAYER_OF_KIND
from ml.plan.geojson.read import TYPICAL_DOOR_METRES
from ml.recognition.classes import LEAVES, ROOM_TYPES, SYMBOL_TYPES, WORKING_METRES_PER_PIXEL, Structure
from ml.training.settings import TrainingError

Points = NDArray[np.float32]
IMAGE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp")
STRUCTURE_LAYERS = {"rooms", "walls", "openings"}
TAUGHT_LAYERS = {"rooms", "walls", "symbols"}  # openings teach little without their walls
# With no scale given and no doors, the plan is taken to span a square of this side.
USUAL_HOME_METRES = 10
# Thinner walls would fall between the network's output pixels.
THINNEST_METRES = 0.075
SAME_SYMBOL = {"turning_stairs": "stairs", "island": "counter", "single_bed": "bed"}


class SymbolLabel(NamedTuple):
    label: int
    corners: Points
    facing: Points  # a unit vector, from its back to its front


@dataclass
class Example:
    metres_per_pixel: float
    has_scale: bool
    has_walls: bool
    hides_openings: bool  # its walls run on through doors and windows that are not labelled
    is_whole: bool  # it covers rooms, walls and openings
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
    """Only the layers that the file covers count. One that does not say has walls, which stop at their openings."""
    data = json.loads(image.with_suffix(".geojson").read_bytes())
    every = [(feature["properties"], feature["geometry"]) for feature in data["features"]]
    inferred = [members for members, _ in every if members.get("inferred") or members.get("origin") == "inferred"]
    # What completion made up is no label, and leaves a hole in its layer.
    covers = set(data.get("covers", ["walls"])) - {LAYER_OF_KIND.get(members["kind"]) for members in inferred}
    if not covers & TAUGHT_LAYERS:
        raise TrainingError(f"The labels of {image} cover neither its rooms, its walls nor its symbols.")
    parts = [(members, geometry) for members, geometry in every if LAYER_OF_KIND.get(members["kind"]) in covers]
    walls = [rings for members, geometry in parts if members["kind"] == "wall" for rings in _polygons(geometry)]
    scale = data.get("metres_per_pixel")
    example = Example(
        scale or _guess_scale(parts),
        has_scale=bool(scale) and data.get("scale_source") != "estimated",
        has_walls="walls" in covers,
        hides_openings="covers" in data and "openings" not in covers,
        is_whole=covers >= STRUCTURE_LAYERS,
        has_symbols="symbols" in covers,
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


def _guess_scale(parts: list[tuple[dict[str, Any], dict[str, Any]]]) -> float:
    doors = [np.array(geometry["coordinates"]) for members, geometry in parts if members["kind"] == "door"]
    if doors:
        return float(TYPICAL_DOOR_METRES / np.median([np.hypot(*(door[-1] - door[0])) for door in doors]))
    areas = [geometry for members, geometry in parts if members["kind"] in ("wall", "room")]
    if not areas:
        return WORKING_METRES_PER_PIXEL
    corners = np.concatenate([rings[0] for geometry in areas for rings in _polygons(geometry)])
    return float(USUAL_HOME_METRES / np.sqrt(np.ptp(corners, axis=0).prod()))
