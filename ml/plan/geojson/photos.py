"""Floors are drawn over a photograph's flattened copy, while GeoJSON is in the photograph's own pixels."""

from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from ml.plan.document import Photo


def to_photo(photo: Photo) -> NDArray[np.float64]:
    return np.reshape([*photo.homography, 1.0], (3, 3))


def projected(points: Any, homography: NDArray[np.float64]) -> NDArray[np.float64]:
    """(..., 2) in and out."""
    moved = np.asarray(points) @ homography[:, :2].T + homography[:, 2]
    return np.asarray(moved[..., :2] / moved[..., 2:])


def projected_part(
    shape: BaseGeometry, members: dict[str, Any], homography: NDArray[np.float64]
) -> tuple[BaseGeometry, dict[str, Any]]:
    """A feature's shape, and those of its members that are places."""
    places = {
        name: projected(members[name], homography).round(4).tolist() for name in ("anchor", "ends") if members.get(name)
    }
    return shapely.transform(shape, lambda points: projected(points, homography)), places
