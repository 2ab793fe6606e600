"""Cuts randomly turned and resized crops out of examples, with their labels."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from ml.recognition.classes import (
    BOX_MAPS,
    END_POINT_MAPS,
    STRUCTURE_STRIDE,
    SYMBOL_STRIDE,
    TYPE_STRIDE,
    WORKING_METRES_PER_PIXEL,
    Structure,
)
from ml.training.examples import Example, Points

NO_TYPE = 255
# Labels are painted this much finer than the output, so that each output pixel knows its share of each class.
LABEL_SUPERSAMPLING = 4
HEAT_SIGMA, HEAT_REACH = 1.5, 5
# The first look at a page knows no scale, so some crops are far from the working one.
FAR_ZOOM_SHARE = 0.18
# A mistyped scale must not blow an image up until memory runs out.
LONGEST_SIDE = 8192
SHIFT = 4


class Crop(NamedTuple):
    image: NDArray[np.uint8]  # (S, S, 3)
    structure: NDArray[np.uint8]  # (7, S/2, S/2), shares out of 255
    end_points: NDArray[np.float32]  # (2, S/2, S/2)
    room_types: NDArray[np.uint8]  # (S/8, S/8)
    leaves: NDArray[np.uint8]  # (S/8, S/8)
    symbols: NDArray[np.uint8]  # (S/8, S/8)
    boxes: NDArray[np.float32]  # (7, S/8, S/8)
    zoom: np.float32
    has_scale: bool
    has_walls: bool
    hides_openings: bool
    is_whole: bool


def cut_crop(example: Example, image: NDArray[np.uint8], size: int, random: np.random.Generator) -> Crop:
    if random.random() < FAR_ZOOM_SHARE:
        magnification = example.metres_per_pixel / WORKING_METRES_PER_PIXEL * math.exp(random.uniform(-1.1, 0.75))
    elif example.has_scale and 0.7 < example.metres_per_pixel / WORKING_METRES_PER_PIXEL < 1.4:
        magnification = random.choice([1, random.uniform(0.85, 1.2)])
    else:
        magnification = example.metres_per_pixel / WORKING_METRES_PER_PIXEL * random.uniform(0.8, 1.25)
    sides = np.array(image.shape[1::-1])
    magnification = min(magnification, LONGEST_SIDE / sides.max())
    new_sides = np.maximum(np.round(sides * magnification), 1).astype(int)
    resized = cv2.resize(
        image, new_sides.tolist(), interpolation=cv2.INTER_AREA if magnification < 1 else cv2.INTER_CUBIC
    )

    turn = np.linalg.matrix_power([[0, -1], [1, 0]], random.integers(4)) * [random.choice([1, 1, 1, -1]), 1]
    slack = np.maximum(new_sides / 2 - size * 0.36, size * 0.08)
    centre = np.round(new_sides / 2 + random.uniform(-slack, slack))
    shift = size / 2 - turn @ centre
    placing = np.column_stack([turn, shift + turn @ [0.5, 0.5] - 0.5])
    pixels = cv2.warpAffine(resized, placing, (size, size), flags=cv2.INTER_NEAREST, borderValue=(255, 255, 255))

    to_crop = np.column_stack([turn * (new_sides / sides), shift]) / size
    return Crop(
        _recolour(pixels, random),
        _paint_structure(example, to_crop, size // STRUCTURE_STRIDE),
        _paint_end_points(example, to_crop, size // STRUCTURE_STRIDE),
        _paint_classes(example.rooms, to_crop, size // TYPE_STRIDE),
        _paint_classes(example.leaves, to_crop, size // SYMBOL_STRIDE),
        *_paint_symbols(example, to_crop, size // SYMBOL_STRIDE),
        np.float32(math.log(example.metres_per_pixel / magnification / WORKING_METRES_PER_PIXEL)),
        example.has_scale,
        example.has_walls,
        example.hides_openings,
        example.is_whole,
    )


def _recolour(pixels: MatLike, random: np.random.Generator) -> NDArray[np.uint8]:
    if random.random() < 0.15:
        pixels = cv2.cvtColor(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    elif random.random() < 0.2:
        pixels = np.ascontiguousarray(pixels[..., random.permutation(3)])
    darkest, gamma = random.choice([0, random.uniform(0, 70)]), math.exp(random.normal(0, 0.3))
    levels = (darkest + (255.5 - darkest) * np.linspace(0, 1, 256) ** gamma).astype(np.uint8)
    return np.asarray(cv2.LUT(pixels, levels), np.uint8)


def _fill(canvas: NDArray[np.uint8], rings: list[Points], to_crop: NDArray[np.float64], value: int) -> None:
    """`to_crop` maps the image's pixels to the crop, taken as a unit square."""
    matrix = to_crop * len(canvas) * (1 << SHIFT)
    offset = matrix[:, 2] - 0.5 * (1 << SHIFT)
    cv2.fillPoly(
        canvas, [(ring @ matrix[:, :2].T + offset).astype(np.int32) for ring in rings], (value,), cv2.LINE_8, SHIFT
    )


def _paint_structure(example: Example, to_crop: NDArray[np.float64], size: int) -> NDArray[np.uint8]:
    labels = np.zeros((size * LABEL_SUPERSAMPLING,) * 2, np.uint8)
    for _, rings in example.rooms:
        _fill(labels, rings, to_crop, Structure.ROOM)
    for label, rings in example.structure:
        _fill(labels, rings, to_crop, label)
    masks = ((labels == label.value).view(np.uint8) * np.uint8(255) for label in Structure)
    return np.stack([cv2.resize(mask, (size, size), interpolation=cv2.INTER_AREA) for mask in masks])


def _paint_classes(
    shapes: list[tuple[int, list[Points]]], to_crop: NDArray[np.float64], size: int
) -> NDArray[np.uint8]:
    types = np.full((size * 3, size * 3), NO_TYPE, np.uint8)
    for use, rings in shapes:
        _fill(types, rings, to_crop, use)
    return np.ascontiguousarray(types[1::3, 1::3])


def _paint_symbols(
    example: Example, to_crop: NDArray[np.float64], size: int
) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
    labels = np.full((size, size), 0 if example.has_symbols else NO_TYPE, np.uint8)
    boxes = np.zeros((BOX_MAPS, size, size), np.float32)
    side_metres = size * SYMBOL_STRIDE * WORKING_METRES_PER_PIXEL
    stations = (np.arange(size) + 0.5) / size * side_metres
    cells = stations + 1j * stations[:, None]
    for symbol in example.symbols:
        corners = (symbol.corners @ to_crop[:, :2].T + to_crop[:, 2]) @ [1, 1j] * side_metres
        centre, facing = corners.mean(), np.sign(to_crop[:, :2] @ symbol.facing @ [1, 1j])
        if abs(centre - side_metres * (0.5 + 0.5j)) > side_metres:
            continue
        depth, width = (max(np.ptp(part), 0.1) for part in ((corners / facing).real, (corners / facing).imag))
        local = (cells - centre) / facing
        inside = (np.abs(local.real) < depth / 2) & (np.abs(local.imag) < width / 2)
        offsets, stretch = centre - cells[inside], math.log(depth / width) * facing**2
        labels[inside], boxes[0, inside], boxes[1, inside] = symbol.label, offsets.real, offsets.imag
        shape = (math.log(width * depth) / 2, stretch.real, stretch.imag, facing.real, facing.imag)
        boxes[2:, inside] = np.array(shape)[:, None]
    return labels, boxes


def _paint_end_points(example: Example, to_crop: NDArray[np.float64], size: int) -> NDArray[np.float32]:
    heat = np.zeros((END_POINT_MAPS, size, size), np.float32)
    centres = np.arange(size) + 0.5
    for channel, jambs in example.end_points:
        for x, y in (jambs @ to_crop[:, :2].T + to_crop[:, 2]) * size:
            if min(x, y) > -HEAT_REACH and max(x, y) < size + HEAT_REACH:
                rows, columns = (slice(max(int(at) - HEAT_REACH, 0), int(at) + HEAT_REACH + 1) for at in (y, x))
                squares = (centres[rows, None] - y) ** 2 + (centres[columns] - x) ** 2
                window = heat[channel, rows, columns]
                np.maximum(window, np.exp(-squares / (2 * HEAT_SIGMA**2)), out=window)
    return heat
