"""Plan GeoJSON, the interchange format (docs/formats.md)."""

from ml.plan.geojson.read import from_geojson, read_geojson
from ml.plan.geojson.schema import GeoJSONError
from ml.plan.geojson.write import to_geojson

__all__ = ["GeoJSONError", "from_geojson", "read_geojson", "to_geojson"]
