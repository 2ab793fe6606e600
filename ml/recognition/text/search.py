"""Decides where on a page to look for text, and which of the lines found are worth reading."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ml.recognition.classes import WORKING_METRES_PER_PIXEL
from ml.recognition.framing import Frame
from ml.recognition.pages import TextLine
from ml.recognition.text.models import LineFinder

# Dimension chains, captions and totals stand this much further out than the drawing's own margin.
REACH_METRES = 2.5
# Text is looked for at the page's own resolution, within these metres a pixel and this many pixels.
FINEST, COARSEST = 0.017, 0.021
MOST_PIXELS = 1000 * 1000
LONGEST_LINE = 26  # heights; longer lines are small print


def find_lines(page: NDArray[np.uint8], drawing: Frame, find: LineFinder) -> list[TextLine]:
    """Unread lines in and around the drawing, in the page's pixels."""
    metres_per_pixel = WORKING_METRES_PER_PIXEL / abs(drawing.step)
    heading = drawing.step / abs(drawing.step)
    height, width = page.shape[:2]
    corners = (np.array([0, width, 1j * height, complex(width, height)]) - drawing.origin) / heading
    reach, size = REACH_METRES / metres_per_pixel, complex(drawing.width, drawing.height) * abs(drawing.step)
    low = complex(max(-reach, corners.real.min()), max(-reach, corners.imag.min()))
    high = complex(min(size.real + reach, corners.real.max()), min(size.imag + reach, corners.imag.max()))
    size = high - low
    step = min(max(1, FINEST / metres_per_pixel), COARSEST / metres_per_pixel)
    step = max(step, math.sqrt(size.real * size.imag / MOST_PIXELS))
    frame = Frame.around(drawing.origin + (low + high) / 2 * heading, size, step * heading, border=0)
    return [
        replace(
            line,
            centre=frame.origin + line.centre * frame.step,
            along=line.along * frame.step,
            height=line.height * abs(frame.step),
        )
        for line in find(frame.cut(page))
        if abs(line.along) < LONGEST_LINE * line.height
    ]
