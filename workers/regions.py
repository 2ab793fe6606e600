"""The part of a page that the user has turned and cropped."""

import math
from collections.abc import Sequence

from PIL import Image

from ml.plan.transform import Matrix, compose


def cut_region(picture: Image.Image, zoom: float, angle: float, box: Sequence[float]) -> tuple[Image.Image, Matrix]:
    """Also returns the matrix from the part's pixels to the page's, which are `zoom` times as many as the picture's."""
    turned = picture.rotate(-angle, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    left, top, right, bottom = (round(share * side) for share, side in zip(box, turned.size * 2, strict=True))
    cos, sin = zoom * math.cos(math.radians(angle)), zoom * math.sin(math.radians(angle))
    from_middle: Matrix = (1, 0, 0, 1, left - turned.width / 2, top - turned.height / 2)
    to_page = compose((cos, sin, -sin, cos, zoom * picture.width / 2, zoom * picture.height / 2), from_middle)
    return turned.crop((left, top, max(right, left + 1), max(bottom, top + 1))), to_page
