"""Counts a number's digits without reading them, as a check on the reader (Lv et al. 2021, supplement, 2.2)."""

import cv2
import numpy as np
from numpy.typing import NDArray

DIGIT_PITCH = 0.75  # of a digit's height
SHORTEST_DIGIT = 0.6  # of the tallest; points, commas and inch marks are shorter


def count_digits(picture: NDArray[np.uint8]) -> int:
    """`picture` is one upright grey line of text. Digits that touch are counted by their width."""
    ink = cv2.threshold(picture, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1]
    ink[ink.mean(axis=1) > 0.9] = 0  # the dimension line
    _, tops, widths, heights, _ = cv2.connectedComponentsWithStats(ink)[2][1:].T
    is_glyph = (tops < len(ink) / 2) & (tops + heights > len(ink) / 2) & (heights < len(ink))
    if not is_glyph.any():
        return 0
    is_digit = is_glyph & (heights > SHORTEST_DIGIT * heights[is_glyph].max())
    return int(np.maximum(1, np.round(widths[is_digit] / heights[is_digit] / DIGIT_PITCH)).sum())
