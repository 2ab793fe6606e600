"""Input that is too large, or has too much in it."""

import io
import json
import zipfile

import numpy as np
import pytest
import shapely

from ml.plan.document import Floor, Node, Plan, Scale, Wall
from ml.plan.geojson import GeoJSONError
from ml.plan.importing import import_plan
from tests.client import packed, upload
from tests.partials import partial_geojson
from webapp.projects.models import Project

GEOJSON = json.dumps(partial_geojson()).encode()


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/api/session/", b" " * 70_000, 413),
        ("/api/session/", b"[" * 60_000, 400),
        ("/api/projects/", b" " * 70_000, 413),
        ("/api/model/", b"[" * 600_000, 400),
        ("/api/model/", b" " * (2**21 + 1), 413),
        ("/api/model/", b" " * 2**22, 413),
    ],
    ids=range(6),
)
def test_json_that_is_too_long_or_too_deep_is_refused(api, path, body, status):
    assert api.post(path, body, content_type="application/json").status_code == status


def with_features(count, kind, floors=1, **members):
    features = [{"properties": {"kind": kind, "floor": number % floors}, **members} for number in range(count)]
    return json.dumps({"type": "FeatureCollection", "features": features}).encode()


def test_oversized_masks_and_geojson_are_refused_at_the_upload(api, monkeypatch):
    file = io.BytesIO()
    np.save(file, np.zeros((14, 99, 99)))
    monkeypatch.setattr("ml.plan.masks.MOST_BYTES", 10**6)
    for content, cause in [
        (GEOJSON + b" " * 2**24, "16 MB"),
        (b'{"features": [' + b"{}," * 100_000 + b"{}]}", "too many features"),
        (with_features(20_001, "door", floors=3), "20,000 features"),
        (with_features(61, "room", floors=61), "60 floors"),
        (with_features(10_001, "door"), "10,000 features"),
        (with_features(3001, "wall"), "3,000 walls"),
        (with_features(1, "room", geometry={"type": "MultiPolygon", "coordinates": [[]] * 1501}), "1,500 rooms"),
        (packed({"masks.npy": file.getvalue()}), "unpack to more"),
        (packed({"masks.npy": b""}, zipfile.ZIP_BZIP2), "not an .npz"),
        (packed({f"{number}.npy": b"" for number in range(101)}), "100 arrays"),
    ]:
        assert cause in upload(api, "plan", content).json()["detail"]
    assert not Project.objects.exists()


def wall(*box):
    return {"properties": {"kind": "wall"}, "geometry": shapely.box(*box).__geo_interface__}


def test_geojson_with_too_much_in_it_is_refused_before_it_is_traced():
    plan = partial_geojson()
    room = plan["features"][0]
    circle = 300 * np.exp(1j * np.linspace(0, 2 * np.pi, 20_001))
    round_room = room | {"geometry": {"type": "Polygon", "coordinates": [[(z.real, z.imag) for z in circle[:-1]]]}}
    for changes, cause in [
        ({"floors": [{}] * 61}, "at most 60"),
        ({"features": [round_room]}, "20,000 points"),
        ({"features": [room] * 400}, "lie over each other"),
        ({"features": [wall(*box) for n in range(70) for box in ((0, n, 70, n + 0.1), (n, 0, n + 0.1, 70))]}, "cross"),
    ]:
        with pytest.raises(GeoJSONError, match=cause):
            import_plan(json.dumps(plan | changes).encode())


@pytest.mark.parametrize(("count", "status"), [(5, 200), (32, 400)])
def test_a_tangle_of_walls_is_refused(api, count, status):
    lines = [line for n in range(count) for line in (((-1, n), (count, n)), ((n, -1), (n, count)))]
    nodes = [Node(id=f"{x} {y}", x=x, y=y) for line in lines for x, y in line]
    walls = [Wall(id=f"w{n}", start=nodes[n].id, end=nodes[n + 1].id, thickness=0.1) for n in range(0, len(nodes), 2)]
    floor = Floor(id="f1", scale=Scale(metres_per_unit=1, source="manual"), nodes=nodes, walls=walls)
    assert api.post("/api/model/", {"plan": Plan(floors=[floor]).model_dump(mode="json")}).status_code == status
