"""Opens a plan that is vectors or masks already, and needs no recognition."""

from typing import NamedTuple

from ml.plan.document import Plan
from ml.plan.geojson.read import from_geojson, load_json, tidied_geojson
from ml.plan.masks import is_masks, masks_to_geojson


class Imported(NamedTuple):
    as_given: Plan
    tidied: Plan | None  # where its rooms overlapped or left cracks


def import_plan(data: bytes) -> Imported:
    """From plan GeoJSON or .npz masks. Raises GeoJSONError, with a message for the user."""
    collection = masks_to_geojson(data) if is_masks(data) else load_json(data)
    return Imported(from_geojson(collection), tidied_geojson(collection))
