"""Files that give only outlines, from which the centre lines have to be traced."""

import json
import os
from collections import Counter
from pathlib import Path

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import LineString, box
from shapely.geometry import mapping, shape

from ml.plan.document import Plan
from ml.plan.geojson import GeoJSONError, from_geojson, to_geojson
from ml.plan.geometry import FloorGeometry
from ml.plan.transform import transformed
from tests.plans import house, similarity

LAYOUTS = os.environ.get("REAL_LAYOUTS")
STANDARD_MEMBERS = {"kind", "type", "name", "hinge", "swing", "angle", "load_bearing", "text", "metres"}


def collection(*parts):
    features = [{"type": "Feature", "properties": {"kind": k, **p}, "geometry": mapping(s)} for k, s, p in parts]
    return {"type": "FeatureCollection", "metres_per_pixel": 0.01, "features": features}


def trace(data):
    return FloorGeometry(Plan.model_validate(from_geojson(data).model_dump()).floors[0])


def outlines_only(floor, without=()):
    features = to_geojson(Plan(floors=[floor]))["features"]
    kept = [feature for feature in features if feature["properties"]["kind"] not in ("divider", *without)]
    for feature in kept:
        feature["properties"] = {k: v for k, v in feature["properties"].items() if k in STANDARD_MEMBERS}
    return collection() | {"features": kept}


def worst_room_overlap(data, geometry):
    given = [shape(feature["geometry"]) for feature in data["features"] if feature["properties"]["kind"] == "room"]
    found = [room.outline for room in geometry.rooms]
    return min(
        a.intersection(b, grid_size=1e-4).area / a.union(b, grid_size=1e-4).area
        for a, b in zip(given, found, strict=True)
    )


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.floats(0, 360), st.sampled_from([1, -1]))
def test_a_house_is_traced_back_to_its_own_graph_at_any_angle(degrees, mirror):
    floor = transformed(house(), similarity(degrees, mirror=mirror))
    data = outlines_only(floor)
    traced, original = trace(data), FloorGeometry(floor)
    assert worst_room_overlap(data, traced) > 0.99
    assert traced.solid.symmetric_difference(original.solid).area < 0.02 * original.solid.area
    assert {wall.kind for wall in traced.floor.walls} == {"solid", "load_bearing", "railing", "divider"}
    assert [abs(wall.bulge) for wall in traced.floor.walls if wall.bulge] == [pytest.approx(0.4, abs=0.03)]
    assert len(traced.floor.walls) <= len(floor.walls) + 3
    for old, new in zip(floor.openings, traced.floor.openings, strict=True):
        assert traced.jambs(new).hausdorff_distance(original.jambs(old)) < 2


def test_rooms_and_doors_alone_get_walls_in_the_gaps_and_around_the_outside():
    door = ("door", LineString([(307, 100), (307, 180)]), {})
    traced = trace(collection(("room", box(0, 0, 300, 400), {}), ("room", box(314, 0, 600, 400), {}), door))
    assert {(node.x, node.y) for node in traced.floor.nodes} == {(x, y) for x in (-7, 307, 607) for y in (-7, 407)}
    assert [(wall.kind, wall.thickness) for wall in traced.floor.walls] == [("solid", 14)] * 7
    assert traced.jambs(traced.floor.openings[0]).hausdorff_distance(door[1]) < 0.01


def test_a_house_keeps_its_rooms_without_its_walls():
    data = outlines_only(house(), without=["wall"])
    traced = trace(data)
    assert worst_room_overlap(data, traced) > 0.98
    metres = Counter()
    for wall in traced.floor.walls:
        metres[wall.kind] += traced.centre_lines[wall.id].length / 100
    assert (metres["railing"], metres["divider"]) == pytest.approx((7, 4.5), abs=0.3)


@pytest.mark.parametrize(("door_type", "kind"), [(None, "divider"), ("open", "divider"), ("standard", "solid")])
def test_touching_rooms_get_a_divider_unless_a_door_is_between_them(door_type, kind):
    doors = [("door", LineString([(300, 100), (300, 180)]), {"type": door_type})] if door_type else []
    traced = trace(collection(("room", box(0, 0, 300, 400), {}), ("room", box(300, 0, 600, 400), {}), *doors))
    between = [wall for wall in traced.floor.walls if traced.centre_lines[wall.id].bounds[::2] == (300, 300)]
    assert [wall.kind for wall in between] == [kind]
    assert len(traced.rooms) == 2


def test_a_courtyard_is_not_made_a_room():
    data = collection(("room", box(0, 0, 900, 900).difference(box(300, 300, 600, 600)), {}))
    traced = trace(data)
    assert worst_room_overlap(data, traced) > 0.999
    assert (len(traced.faces), len(traced.floor.walls)) == (2, 8)


def test_a_closet_drawn_over_a_bedroom_survives():
    traced = trace(collection(("room", box(0, 0, 400, 400), {}), ("room", box(100, 100, 300, 300), {})))
    assert [room.outline.area for room in traced.rooms] == pytest.approx([120_000, 40_000], rel=1e-3)


def test_walls_that_stop_at_a_window_run_on_through_it_and_enclose_a_room():
    walls = box(0, 0, 500, 400).difference(box(20, 20, 480, 380)).difference(box(200, -1, 320, 21))
    traced = trace(collection(("wall", walls, {}), ("window", LineString([(200, 10), (320, 10)]), {})))
    assert len(traced.floor.walls) == 4
    assert [room.outline.area for room in traced.rooms] == [pytest.approx(460 * 360, rel=0.005)]


def test_a_wall_that_changes_thickness_keeps_its_faces():
    walls = shapely.union_all([box(0, 0, 300, 30), box(300, 0, 600, 10), box(290, 0, 300, 300)])
    assert trace(collection(("wall", walls, {}))).solid.symmetric_difference(walls).area < 0.02 * walls.area


def test_a_window_across_a_junction_goes_on_in_the_next_wall():
    window = ("window", LineString([(200, -5), (420, -5)]), {})
    traced = trace(collection(("room", box(0, 0, 300, 400), {}), ("room", box(310, 0, 600, 400), {}), window))
    assert sorted(opening.width for opening in traced.floor.openings) == pytest.approx([105, 115])


@pytest.mark.parametrize("jambs", [[(100, -5), (180, -5)], [(180, -5), (100, -5)]])
def test_hinge_and_swing_follow_the_line_whichever_way_its_wall_runs(jambs):
    door = ("door", LineString(jambs), {"hinge": "start", "swing": "left"})
    traced = trace(collection(("room", box(0, 0, 300, 400), {}), door))
    (opening,) = traced.floor.openings
    runs_the_same_way = traced.jambs(opening).coords[0] == pytest.approx(jambs[0])
    assert (opening.hinge, opening.swing) == (("start", "left") if runs_the_same_way else ("end", "right"))


def test_a_door_across_a_wall_is_refused():
    with pytest.raises(GeoJSONError, match="Feature 2: this door does not lie along a wall"):
        trace(collection(("room", box(0, 0, 300, 400), {}), ("door", LineString([(150, -40), (150, 40)]), {})))


def test_what_a_gis_program_writes():
    room = shapely.force_3d(shapely.MultiPolygon([box(0, 0, 300, 400)]))
    members = {"id": 7, "type": "sauna", "name": None, "floor": "1", "colour": "red"}
    floor = trace(collection(("room", room, members), ("north_arrow", shapely.Point(0, 0), {}))).floor
    assert [(room.id, room.type, room.name) for room in floor.rooms] == [("7", "other", "sauna")]


@pytest.mark.skipif(not LAYOUTS, reason="needs a folder of layouts in REAL_LAYOUTS")
def test_real_layouts_keep_their_rooms_and_walls():
    for path in sorted(Path(LAYOUTS).glob("*.geojson"))[::15]:
        data = json.loads(path.read_bytes())
        traced = trace(data)
        walls = shapely.union_all([shape(f["geometry"]) for f in data["features"] if f["properties"]["kind"] == "wall"])
        assert traced.solid.symmetric_difference(walls).area < 0.03 * walls.area, path.name
        assert worst_room_overlap(data, traced) > 0.85, path.name
