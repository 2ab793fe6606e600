"""Our own exports, and files that are wrong. Other programs' files are in test_geojson_tracing.py."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely.geometry import shape

from ml.plan.areas import room_areas
from ml.plan.document import Plan, Source
from ml.plan.geojson import GeoJSONError, from_geojson, read_geojson, to_geojson
from ml.plan.geometry import FloorGeometry
from tests.plans import box_floor, house, similarities, two_storeys


def of_kind(data, kind):
    return [feature for feature in data["features"] if feature["properties"]["kind"] == kind]


def leaves(value, path=""):
    if isinstance(value, dict | list | tuple):
        children = value.items() if isinstance(value, dict) else enumerate(value)
        return {name: leaf for key, child in children for name, leaf in leaves(child, f"{path}/{key}").items()}
    return {path: value}


def assert_round_trip(plan):
    back = read_geojson(json.dumps(to_geojson(plan)).encode())
    for floor in (*back.floors, *plan.floors):
        for box in (*floor.symbols, *floor.labels):
            box.angle = round(box.angle, 2) % 360
    assert leaves(back.model_dump()) == pytest.approx(leaves(plan.model_dump()), abs=0.02)
    for old, new in zip(plan.floors, back.floors, strict=True):
        assert new.scale.metres_per_unit == pytest.approx(old.scale.metres_per_unit)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(similarities)
def test_an_export_imports_back_whole(matrix):
    source = Source(page=2, width=900, height=700, transform=matrix)
    assert_round_trip(Plan(floors=[house().model_copy(update={"source": source})]))


@pytest.mark.parametrize("floors", [two_storeys().floors, [box_floor(rooms=[])]], ids=["two storeys", "no rooms"])
def test_plans_without_an_image_import_back_whole(floors):
    assert_round_trip(Plan(floors=floors))


def test_coordinates_are_pixels_of_the_source_image():
    source = Source(width=900, height=700, transform=(0.5, 0, 0, 0.5, 100, 30))
    data = to_geojson(Plan(floors=[house().model_copy(update={"source": source})]))
    assert (data["image"], data["metres_per_pixel"], data["scale_source"]) == ([900, 700], 0.02, "manual")
    door = of_kind(data, "door")[0]
    assert door["geometry"] == {"type": "LineString", "coordinates": [[327.5, 30], [372.5, 30]]}
    assert door["properties"].items() >= {"type": "entrance", "thickness": 10, "leaf": "swing", "floor": 0}.items()
    bathroom = of_kind(data, "room")[2]
    assert shape(bathroom["geometry"]).bounds == (105, 257.5, 297.5, 375)
    assert bathroom["properties"]["inferred"] is True


def test_floors_of_different_scales_come_out_at_one():
    plan = two_storeys()
    for floor in plan.floors:
        floor.source = Source(width=1200, height=900)
    data = to_geojson(plan)
    attic = shape(of_kind(data, "room")[-1]["geometry"])
    assert attic.area * data["metres_per_pixel"] ** 2 == pytest.approx(5.8 * 3.8)
    assert "image" not in data
    assert data["scale_source"] == "estimated"
    assert_round_trip(plan)


def test_an_edit_made_in_another_program_counts():
    data = to_geojson(Plan(floors=[box_floor()]))
    for feature in data["features"]:
        for point in feature["geometry"]["coordinates"][0]:
            point[0] += 100 * (point[0] > 200)
    assert list(room_areas(FloorGeometry(from_geojson(data).floors[0])).values()) == [pytest.approx(4.9 * 2.9, 1e-3)]


@pytest.mark.parametrize("missing", ["metres_per_pixel", "scale_source"])
def test_a_missing_scale_never_passes_as_measured(missing):
    data = to_geojson(Plan(floors=[house()]))
    del data[missing]
    scale = from_geojson(data).floors[0].scale
    assert scale.source == "estimated"
    assert scale.metres_per_unit == pytest.approx(0.01, rel=0.1)


def one_room(geometry=None, top=None, **properties):
    square = {"type": "Polygon", "coordinates": [[[0, 0], [300, 0], [300, 300], [0, 300], [0, 0]]]}
    feature = {"type": "Feature", "properties": {"kind": "room", **properties}, "geometry": geometry or square}
    return json.dumps({"type": "FeatureCollection", "metres_per_pixel": 0.01, "features": [feature], **(top or {})})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (one_room()[:60], "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ("[]", "FeatureCollection"),
        (one_room(kind="park"), 'no features whose "kind"'),
        (one_room(top={"metres_per_pixel": 0}), "bad metres_per_pixel"),
        (one_room(top={"metres_per_pixel": 50}), "m across"),
        (one_room(top={"floors": [{"transform": [0] * 6}]}), "transform"),
        (one_room(confidence=7), "Feature 1 has a bad confidence"),
        (one_room({"type": "Point", "coordinates": [0, 0]}), "Feature 1: a room must be a Polygon"),
        (one_room({"type": "Polygon", "coordinates": [[[0, 0], [1]]]}), "do not make a Polygon"),
        (one_room({"type": "Polygon", "coordinates": [[[0, 0], [1, 1], [2, 2], [0, 0]]]}), "no size"),
        (one_room({"type": "Polygon", "coordinates": [[[0, 0], [1, float("nan")], [2, 0], [0, 0]]]}), "numbers"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_names_the_cause(text, message):
    with pytest.raises(GeoJSONError, match=message):
        read_geojson(text.encode())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_by_windows_editors(encoding):
    assert read_geojson(one_room(name="Küche").encode(encoding)).floors[0].rooms[0].name == "Küche"


EXPORT = json.dumps(to_geojson(Plan(floors=[house()])))
JUNK = st.sampled_from([None, True, 0, -1, 3, 1e-300, 1e300, 10**400, "", "w1", "n1", "door", "wall", [], [[]], {}])


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.sampled_from(list(leaves(json.loads(EXPORT)))), st.integers(1, 7), JUNK)
def test_a_damaged_file_gives_a_valid_plan_or_a_message(path, depth, junk):
    data = holder = json.loads(EXPORT)
    *parents, last = [int(key) if key.isdigit() else key for key in path.split("/")[1:]][:depth]
    for key in parents:
        holder = holder[key]
    holder[last] = junk
    try:
        plan = from_geojson(data)
    except GeoJSONError as error:
        assert str(error).endswith(".")
    else:
        assert Plan.model_validate(plan.model_dump()) == plan
