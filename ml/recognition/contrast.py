"""Brings any drawing to dark ink on white paper, for training and recognition alike."""

import cv2
import numpy as np
from numpy.typing import NDArray

DARK_GROUND = 80
MOST_GAIN = 5


def even_contrast(image: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """(H, W, 3) RGB in and out."""
    shares = np.cumsum(cv2.calcHist([cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)], [0], None, [256], [0, 256]))
    darkest, middle, paper, lightest = np.searchsorted(shares, shares[-1] * np.array([0.002, 0.5, 0.9, 0.998]))
    levels = np.arange(256.0)
    if middle < DARK_GROUND:
        ink = (levels - middle) / max(lightest - middle, 255 / MOST_GAIN)
    else:
        ink = (paper - levels) / max(paper - darkest, 255 / MOST_GAIN)
    return np.asarray(cv2.LUT(image, np.clip(255.5 - 255 * ink, 0, 255).astype(np.uint8)), np.uint8)
