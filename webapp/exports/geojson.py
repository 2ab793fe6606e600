"""Plan GeoJSON."""

import json

from ml.plan.document import Plan
from ml.plan.geojson import to_geojson
from ml.plan.units import Units


def files(plan: Plan, stem: str, units: Units = "metric") -> dict[str, bytes]:
    return {f"{stem}.geojson": json.dumps(to_geojson(plan), separators=(",", ":")).encode() + b"\n"}
