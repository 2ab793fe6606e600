"""One synthetic sheet: homes laid out on a page, drawn, damaged, and described as plan GeoJSON."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray

from ml.plan.document import Floor, Plan, Source
from ml.plan.geojson import to_geojson
from ml.plan.geometry import FloorGeometry
from ml.synthesis import damage
from ml.synthesis.dice import Dice
from ml.synthesis.drawing.annotations import NAMES, draw_dimension_chains, label_fittings, label_rooms
from ml.synthesis.drawing.canvas import Canvas, Pixels
from ml.synthesis.drawing.clutter import draw_overlays, draw_surroundings
from ml.synthesis.drawing.decoys import draw_decoy
from ml.synthesis.drawing.floors import draw_floors
from ml.synthesis.drawing.lettering import Lettering
from ml.synthesis.drawing.margins import fill_margins, moved_label
from ml.synthesis.drawing.openings import draw_openings
from ml.synthesis.drawing.style import Style
from ml.synthesis.drawing.symbols import draw_symbols
from ml.synthesis.drawing.walls import draw_walls
from ml.synthesis.layouts.homes import make_home
from ml.synthesis.neighbours import cut_off_neighbours

LAYERS = ["rooms", "walls", "openings", "symbols", "text", "dimensions"]
LAYOUT_SHARE = 0.15
DECOY_SHARE = 0.025


@dataclass(frozen=True)
class Sheet:
    image: Pixels
    labels: dict[str, Any]
    jpeg_quality: int


def make_sheet(seed: str, layouts: Sequence[Path] = ()) -> Sheet:
    dice = Dice(seed)
    style = Style(dice)
    if dice.chance(DECOY_SHARE):
        image = damage.wear(dice, draw_decoy(style), dice.chance(0.3))
        nothing = {"type": "FeatureCollection", "image": [*image.shape[1::-1]], "covers": LAYERS[:4], "features": []}
        return Sheet(image, nothing, damage.jpeg_quality(dice))
    layout = dice.choice(layouts) if layouts and dice.chance(LAYOUT_SHARE) else None
    homes = [make_home(dice, style.construction, layout) for _ in range(1 if layout else dice.pick({1: 9, 2: 1}))]
    pixels_per_metre = 1 / dice.log_uniform(0.02, 0.036)
    image, plan = draw_sheet(style, homes, pixels_per_metre)
    is_scan = style.habit(0.1, 0.15, 0.75, 0.1)
    image, homography = damage.tilt(dice, image, is_scan)
    labels = to_geojson(plan) | {"covers": LAYERS, "image": [image.shape[1], image.shape[0]]}
    labels["features"] = [feature for feature in labels["features"] if feature["geometry"]["coordinates"]]
    for feature in labels["features"]:
        feature["geometry"]["coordinates"] = _projected(feature["geometry"]["coordinates"], homography)
    return Sheet(damage.wear(dice, image, is_scan), labels, damage.jpeg_quality(dice))


def draw_sheet(style: Style, homes: list[FloorGeometry], pixels_per_metre: float) -> tuple[Pixels, Plan]:
    dice = style.dice
    has_chains = style.habit(0.04, 0.7, 0.3, 0.4)
    has_neighbours = len(homes) == 1 and style.habit(0.02, 0.03, 0.4, 0.05)
    least = 1.2 if has_chains else dice.choice((-0.05, 0.4, 0.8))
    left, top, right, bottom = (
        least + dice.choice((0, dice.uniform(0, 1.2 if has_neighbours else 3))) for _ in range(4)
    )
    if not has_neighbours and style.habit(0.08, 0.3, 0.1, 0.08):
        bottom += 3
    origins, boxes, x = [], [], left
    for home in homes:
        x0, y0, x1, y1 = shapely.total_bounds([home.solid, *home.faces])
        origins.append(complex(x - x0, top - y0))
        boxes.append(shapely.box(x, top, x + x1 - x0, top + y1 - y0))
        x += x1 - x0 + max(least, 0.3) + dice.uniform(0, 1.5)
    corner = complex(*shapely.total_bounds(boxes)[2:]) + complex(right, bottom)
    width, height = math.ceil(corner.real * pixels_per_metre), math.ceil(corner.imag * pixels_per_metre)
    canvas = Canvas(width, height, pixels_per_metre, style.paper)
    lettering = Lettering(canvas, style)
    floors: list[Floor] = []
    for home, origin in zip(homes, origins, strict=True):
        with canvas.frame(origin):
            neighbours = cut_off_neighbours(dice, home, (left, top, right, bottom)) if has_neighbours else []
            _draw_home(lettering, home, neighbours, has_chains)
        transform = (
            pixels_per_metre,
            0,
            0,
            pixels_per_metre,
            origin.real * pixels_per_metre,
            origin.imag * pixels_per_metre,
        )
        home.floor.source = Source(width=width, height=height, transform=transform)
        for neighbour in neighbours:
            _adopt_walls(home.floor, neighbour.floor)
        floors.append(home.floor.model_copy(update={"id": f"f{len(floors) + 1}"}))
    ornaments = fill_margins(lettering, corner, [box.buffer(max(least, 0.1)) for box in boxes])
    floors[0].labels += [moved_label(label, -origins[0]) for label in ornaments]
    return canvas.finish(), Plan(floors=floors)


def _draw_home(lettering: Lettering, home: FloorGeometry, neighbours: list[FloorGeometry], has_chains: bool) -> None:
    canvas, style = lettering.canvas, lettering.style
    draw_surroundings(lettering, home)
    draw_floors(canvas, style, home)
    for drawn in (*neighbours, home):
        draw_symbols(canvas, style, drawn.floor.symbols)
        draw_walls(canvas, style, drawn)
        draw_openings(canvas, style, drawn)
    label_rooms(lettering, home)
    label_fittings(lettering, home)
    draw_overlays(lettering, home)
    if has_chains:
        draw_dimension_chains(lettering, home)
    if style.dice.chance(0.6):
        x0, _, x1, y1 = shapely.total_bounds([home.solid, *home.faces])
        home.floor.name = style.dice.choice(NAMES[lettering.language]["caption"])
        place, height = (
            complex((x0 + x1) / 2, y1 + 0.8 + 1.2 * has_chains),
            style.text_height * style.dice.uniform(1, 2),
        )
        home.floor.labels.append(lettering.write(home.floor.name, place, height, kind="caption"))


def _adopt_walls(floor: Floor, neighbour: Floor) -> None:
    """A neighbour's walls and fixtures are labelled like any others; its rooms are not part of the plan."""
    floor.nodes += neighbour.nodes
    floor.walls += neighbour.walls
    floor.openings += neighbour.openings
    floor.symbols += neighbour.symbols


def _projected(coordinates: Any, homography: NDArray[np.float64]) -> Any:
    if np.ndim(coordinates[0][0]):
        return [_projected(part, homography) for part in coordinates]
    return cv2.perspectiveTransform(np.array([coordinates], float), homography)[0].round(2).tolist()
