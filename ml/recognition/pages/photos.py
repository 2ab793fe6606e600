"""Flattens a photograph of paper, by turning the camera until the drawing's lines are parallel and square."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.optimize import least_squares
from scipy.spatial.transform import Rotation

from ml.plan.document import Photo

LOOK_SIDE = 900
# Light never falls evenly on paper: its brightness varies by at least this many grey levels. A file's does not.
UNEVEN_LIGHT = 8
USUAL_FOCAL_LENGTH = 0.7  # of the picture's diagonal, as on a phone's main camera
SHORTEST_LINE, FEWEST_LINES = 25, 20
SQUARE_WITHIN = math.radians(0.8)
# A building's own slants must stay, so flattening has to square most lines, and clearly more than turning does.
LEAST_SQUARED, LEAST_GAIN = 0.6, 0.2
STEEPEST = math.radians(45)
LONGEST_SIDE = 4000

Matrix = NDArray[np.float64]


def flattened(page: Image.Image) -> tuple[Image.Image, Photo | None]:
    """The page itself and None, unless it is a photograph taken at a slant."""
    shrink = max(1, math.ceil(max(page.size) / LOOK_SIDE))
    if min(page.size) < 100 * shrink or not _is_unevenly_lit(page):
        return page, None
    lines = _straight_lines(np.asarray(page.reduce(shrink).convert("L"))) * shrink
    if len(lines) < FEWEST_LINES or (to_flat := _squaring(lines, page.size)) is None:
        return page, None
    # The far side of a steep view would stretch without end, so only the drawing's surroundings are kept.
    points = cv2.perspectiveTransform(lines, to_flat).reshape(-1, 2)
    low, high = np.quantile(points, [0.002, 0.998], axis=0)
    low, size = low - 0.12 * (high - low).max(), high - low + 0.24 * (high - low).max()
    zoom = min(1, LONGEST_SIDE / size.max())
    to_photo = np.linalg.inv(to_flat) @ [[1 / zoom, 0, low[0]], [0, 1 / zoom, low[1]], [0, 0, 1]]
    homography = tuple((to_photo / to_photo[2, 2]).ravel()[:8].tolist())
    paper = tuple(
        np.quantile(np.asarray(page.resize((16, 16), Image.Resampling.NEAREST)), 0.7, axis=(0, 1)).astype(int)
    )
    width, height = np.ceil(size * zoom).astype(int).tolist()
    flat = page.transform(
        (width, height), Image.Transform.PERSPECTIVE, homography, Image.Resampling.BILINEAR, fillcolor=paper
    )
    return flat, Photo(width=page.width, height=page.height, homography=homography)


def _is_unevenly_lit(page: Image.Image) -> bool:
    grey = np.asarray(page.resize((96, 96), Image.Resampling.NEAREST).convert("L"))
    paper = np.quantile(grey.reshape(6, 16, 6, 16), 0.9, axis=(1, 3))
    return bool(np.ptp(np.quantile(paper, [0.4, 0.95])) >= UNEVEN_LIGHT / 2 and np.ptp(paper) >= UNEVEN_LIGHT)


def _straight_lines(grey: NDArray[np.uint8]) -> Matrix:
    """(N, 2 ends, 2)."""
    found = cv2.createLineSegmentDetector(cv2.LSD_REFINE_NONE).detect(grey)[0]
    lines = np.zeros((0, 2, 2)) if found is None else found.reshape(-1, 2, 2).astype(float) + 0.5
    return np.asarray(lines[np.linalg.norm(lines[:, 1] - lines[:, 0], axis=1) > SHORTEST_LINE])


def _squaring(lines: Matrix, size: tuple[int, int]) -> Matrix | None:
    """The homography to a camera that looks straight down, if there is one that explains the lines."""
    steps = (lines[:, 1] - lines[:, 0]) @ [1, 1j]
    weights = np.abs(steps) / np.abs(steps).sum()

    def homography(camera: Matrix) -> Matrix:
        """`camera` is a rotation vector, then the log of its focal length over the usual one."""
        focal = USUAL_FOCAL_LENGTH * math.hypot(*size) * math.exp(camera[3])
        lens = np.array([[focal, 0, size[0] / 2], [0, focal, size[1] / 2], [0, 0, 1]])
        return np.asarray(lens @ Rotation.from_rotvec(camera[:3]).as_matrix() @ np.linalg.inv(lens))

    def slants(camera: Matrix) -> Matrix:
        ends = cv2.perspectiveTransform(lines, homography(camera)) @ [1, 1j]
        return np.asarray(np.angle((ends[:, 1] - ends[:, 0]) ** 4) / 4)

    def misfits(camera: Matrix, tolerance: float) -> Matrix:
        return np.append(np.sqrt(weights) * np.tanh(slants(camera) / tolerance), 0.1 * camera[3])

    turns = np.linspace(-math.pi / 4, math.pi / 4, 360)
    shares = (np.abs(np.angle((steps * np.exp(1j * turns[:, None])) ** 4)) < 4 * SQUARE_WITHIN) @ weights
    if shares.max() > 1 - LEAST_GAIN:
        return None
    camera = np.array([0, 0, -np.angle(weights @ np.sign(steps) ** 4) / 4, 0])
    for tolerance in (0.3, 0.06, 0.02):
        camera = least_squares(misfits, camera, args=(tolerance,), max_nfev=30).x
    squared = weights @ (np.abs(slants(camera)) < SQUARE_WITHIN)
    is_explained = squared > max(LEAST_SQUARED, shares.max() + LEAST_GAIN) and math.hypot(*camera[:2]) < STEEPEST
    return homography(camera) if is_explained else None
