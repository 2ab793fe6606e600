"""What printers, scanners, phones and listing sites do to a clean drawing."""

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ml.synthesis.dice import Dice
from ml.synthesis.drawing.canvas import Pixels


def tilt(dice: Dice, image: Pixels, is_scan: bool) -> tuple[Pixels, NDArray[np.float64]]:
    """Skew or perspective, with the homography that labels must follow."""
    if not dice.chance(0.3 if is_scan else 0.04):
        return image, np.eye(3)
    height, width = image.shape[:2]
    corners = np.array([0, width, complex(width, height), 1j * height])
    moved = corners * np.exp(1j * math.radians(dice.gauss(0, dice.choice((0.6, 0.6, 4)))))
    if dice.chance(0.25):
        moved += dice.arrays().normal(0, 0.02 * min(width, height), 8).view(complex)
    moved -= complex(moved.real.min(), moved.imag.min())
    source, target = (points.view(float).reshape(4, 2).astype(np.float32) for points in (corners, moved))
    ground = (dice.randint(60, 230),) * 3 if dice.chance(0.15) else tuple(np.median(image[::16, ::16], axis=(0, 1)))
    size = (math.ceil(moved.real.max()), math.ceil(moved.imag.max()))
    # OpenCV counts from pixel centres, labels from pixel corners.
    to_centres = cv2.getPerspectiveTransform(source - 0.5, target - 0.5)
    tilted = cv2.warpPerspective(image, to_centres, size, flags=cv2.INTER_CUBIC, borderValue=ground)
    return np.asarray(tilted, np.uint8), np.asarray(cv2.getPerspectiveTransform(source, target), float)


def wear(dice: Dice, image: Pixels, is_scan: bool) -> Pixels:
    height, width = image.shape[:2]
    arrays = dice.arrays()

    def clouds(cell: float) -> NDArray[np.float32]:
        coarse = arrays.standard_normal((int(height / cell) + 2, int(width / cell) + 2), np.float32)
        return np.asarray(cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC), np.float32)[..., None]

    ink: NDArray[Any] = 1 - image.astype(np.float32) / 255
    if dice.chance(0.17):
        shrink = dice.uniform(0.55, 0.9)
        ink = cv2.resize(cv2.resize(ink, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA), (width, height))
    elif dice.chance(0.25):
        ink = cv2.GaussianBlur(ink, (0, 0), dice.uniform(0.4, 0.85))
    elif dice.chance(0.15):
        ink = 1.8 * ink - 0.8 * cv2.GaussianBlur(ink, (0, 0), 1)
    if is_scan:
        if dice.chance(0.5):
            patches = np.clip(1 + clouds(dice.log_uniform(1.5, 40)) * dice.uniform(0.1, 0.35), 0.15, 1.6)
            ink += (patches - 1) * (ink - cv2.blur(ink, (9, 9)) * 0.85)
        if dice.chance(0.5):
            ink = np.clip((ink - dice.uniform(0.03, 0.17)) * dice.uniform(1.4, 3.2), 0, 1)
        if dice.chance(0.3):
            ink = np.maximum(ink, np.clip(clouds(1.6) - dice.uniform(2, 3), 0, 0.8))
        if dice.chance(0.3):
            ink *= dice.uniform(0.25, 0.8)
        if dice.chance(0.35):
            shade = np.clip(dice.uniform(0.03, 0.25) + 0.05 * clouds(dice.uniform(120, 400)), 0, 1)
            ink += (1 - ink) * (shade + arrays.uniform(0, 0.05, 3).astype(np.float32))
        if dice.chance(0.4):
            ink += clouds(dice.uniform(1, 2)) * dice.uniform(0.004, 0.025)
    if dice.chance(0.03):
        ground = np.array(dice.choice(((0, 0, 0), (0.13, 0.15, 0.19), (0.05, 0.2, 0.5))), np.float32)
        ink = (1 - ink) * (1 - ground)
    return np.asarray(np.clip(255.5 - 255 * ink, 0, 255), np.uint8)


def jpeg_quality(dice: Dice) -> int:
    return dice.randint(30, 70) if dice.chance(0.25) else dice.randint(75, 96)
