"""Plan GeoJSON, the interchange format (docs/formats.md)."""

from ml.plan.geojson.write import to_geojson

__all__ = ["to_geojson"]
