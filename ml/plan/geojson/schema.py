"""Checks a GeoJSON file's members, and turns its features into shapes."""

from collections import Counter, defaultdict
from typing import Annotated, Any, Literal

import numpy as np
import shapely
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from shapely.geometry import shape
from shapely.geometry.base import BaseGeometry

from ml.plan.document import DoorLeaf, Hinge, Origin, Point, Positive, ScaleSource, Side, Source
from ml.plan.limits import MAX_ELEMENTS, MAX_FLOORS, MAX_WALLS, quotable
from ml.plan.transform import IDENTITY, Matrix

GEOMETRY_OF_KIND = {
    "room": "Polygon", "wall": "Polygon", "symbol": "Polygon", "text": "Polygon", "railing": "LineString",
    "divider": "LineString", "door": "LineString", "window": "LineString", "dimension": "LineString",
}  # fmt: skip
MAX_FEATURES = 20_000
MAX_ROOMS = MAX_WALLS // 2  # on a floor
MAX_COORDINATE = 1e7
SLIVER = 1e-4  # mending a self-crossing outline leaves specks, which are not rooms or walls of their own


class GeoJSONError(ValueError):
    """The file is not a usable plan. The message is written for the user."""

    def __init__(self, message: str) -> None:
        super().__init__(quotable(message))


class Members(BaseModel):
    model_config = ConfigDict(
        extra="ignore", allow_inf_nan=False, coerce_numbers_to_str=True, arbitrary_types_allowed=True
    )


class FloorEntry(Members):
    id: str | None = None
    name: str = ""
    ceiling_metres: Positive = 2.5
    datum: tuple[float, float] | None = None
    scale_source: ScaleSource | None = None
    source: Source | None = None
    transform: Matrix = IDENTITY


class Collection(Members):
    type: Literal["FeatureCollection"]
    features: list[dict[str, Any]] = Field(fail_fast=True)
    metres_per_pixel: Positive | None = None
    scale_source: ScaleSource = "estimated"
    image: tuple[Annotated[int, Field(gt=0)], Annotated[int, Field(gt=0)]] | None = None
    floors: list[FloorEntry] = Field(default=[], max_length=MAX_FLOORS)


class Feature(Members):
    """One connected shape, with its properties."""

    number: int
    shape: BaseGeometry
    kind: str
    id: str = ""
    type: str | None = None
    name: str = ""
    text: str = ""
    floor: int = 0
    inferred: bool = False
    origin: Origin = "user"
    confidence: float | None = Field(default=None, ge=0, le=1)
    load_bearing: bool = False
    thickness: float | None = Field(default=None, ge=0)
    bulge: float = 0
    nodes: tuple[str, str] | None = None
    ends: tuple[Point, Point] | None = None
    wall: str | None = None
    leaf: DoorLeaf | None = None
    hinge: Hinge | None = None
    swing: Side | None = None
    anchor: Point | None = None
    angle: float | None = None
    metres: Positive | None = None

    def element(self) -> dict[str, Any]:
        """The fields that every element of the document has."""
        return {"id": self.id, "origin": "inferred" if self.inferred else self.origin, "confidence": self.confidence}

    def line_ends(self) -> tuple[Point, Point]:
        (x0, y0), *_, (x1, y1) = shapely.get_coordinates(self.shape).tolist()
        return (x0, y0), (x1, y1)

    def error(self, problem: str) -> GeoJSONError:
        return GeoJSONError(f"Feature {self.number}: this {self.kind} {problem}.")


def of_kind(features: list[Feature], *kinds: str) -> list[Feature]:
    return [feature for feature in features if feature.kind in kinds]


def parse(data: object) -> tuple[Collection, list[Feature]]:
    """Multi-part features are split."""
    collection, known = survey(data)
    features = [
        _validated(Feature, properties | {"number": number, "shape": part}, f"Feature {number}")
        for number, properties, geometry in known
        for part in _parts(geometry, properties["kind"], f"Feature {number}")
    ]
    return collection, features


def survey(data: object) -> tuple[Collection, list[tuple[int, dict[str, Any], Any]]]:
    """The checks that need no geometry. Gives the number, properties and geometry of each feature of a known kind."""
    if not isinstance(data, dict) or data.get("type") != "FeatureCollection":
        raise GeoJSONError("This is not plan GeoJSON: the top level must be a FeatureCollection.")
    collection = _validated(Collection, data, "The file")
    known = [
        (number, properties, raw.get("geometry"))
        for number, raw in enumerate(collection.features, 1)
        if isinstance(properties := raw.get("properties"), dict) and str(properties.get("kind")) in GEOMETRY_OF_KIND
    ]
    floors: dict[str, Counter[str]] = defaultdict(Counter)
    for _, properties, geometry in known:
        floors[str(properties.get("floor") or 0)][properties["kind"]] += _count_parts(geometry)
    if len(floors) > MAX_FLOORS or sum(kinds.total() for kinds in floors.values()) > MAX_FEATURES:
        raise GeoJSONError(f"A plan may have at most {MAX_FLOORS} floors and {MAX_FEATURES:,} features.")
    if any(k.total() > MAX_ELEMENTS or k["wall"] > MAX_WALLS or k["room"] > MAX_ROOMS for k in floors.values()):
        most = f"{MAX_ELEMENTS:,} features, with {MAX_WALLS:,} walls and {MAX_ROOMS:,} rooms"
        raise GeoJSONError(f"A floor may have at most {most}.")
    return collection, known


def _count_parts(geometry: Any) -> int:
    match geometry:
        case {"type": "MultiPolygon" | "MultiLineString", "coordinates": list(parts)}:
            return len(parts)
    return 1


def _validated[M: Members](model: type[M], members: dict[str, Any], where: str) -> M:
    # GIS programs write null for every column that a feature does not use.
    try:
        return model.model_validate({name: value for name, value in members.items() if value is not None})
    except ValidationError as error:
        first = error.errors()[0]
        raise GeoJSONError(f"{where} has a bad {'.'.join(map(str, first['loc']))}: {first['msg']}.") from error


def _parts(geometry: Any, kind: str, where: str) -> list[BaseGeometry]:
    wanted = GEOMETRY_OF_KIND[kind]
    if not isinstance(geometry, dict) or geometry.get("type") not in (wanted, f"Multi{wanted}"):
        raise GeoJSONError(f"{where}: a {kind} must be a {wanted}.")
    try:
        with np.errstate(invalid="ignore"):
            whole = shapely.force_2d(shape(geometry))
    except (ValueError, TypeError, LookupError, OverflowError, shapely.errors.ShapelyError) as error:
        raise GeoJSONError(f"{where}: these coordinates do not make a {wanted}.") from error
    if not (abs(shapely.get_coordinates(whole)) < MAX_COORDINATE).all():
        raise GeoJSONError(f"{where}: coordinates must be numbers below {MAX_COORDINATE:,.0f}.")
    if not whole.is_valid:
        whole = shapely.make_valid(whole, method="structure", keep_collapsed=False)
    parts = [part for part in shapely.get_parts(whole) if not part.is_empty and part.area >= SLIVER * whole.area]
    if not parts:
        raise GeoJSONError(f"{where}: this {kind} has no size.")
    return parts
