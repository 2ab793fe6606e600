"""Plan GeoJSON."""

import json

from ml.plan.document import Plan
from ml.plan.geojson import to_geojson


def files(plan: Plan, stem: str) -> dict[str, bytes]:
    return {f"{stem}.geojson": json.dumps(to_geojson(plan), separators=(",", ":")).encode() + b"\n"}
