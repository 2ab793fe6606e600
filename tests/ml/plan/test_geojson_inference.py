import shapely
from shapely.geometry import mapping

from ml.plan.geojson import from_geojson
from ml.plan.geometry import FloorGeometry


def floor_of(kind, *boxes):
    """Those that reach past x = 400 are inferred."""
    features = [
        {"properties": {"kind": kind, "inferred": box[2] > 400}, "geometry": mapping(shapely.box(*box))}
        for box in boxes
    ]
    return from_geojson({"type": "FeatureCollection", "metres_per_pixel": 0.01, "features": features}).floors[0]


def test_the_walls_that_are_traced_round_an_inferred_room_are_inferred():
    floor = floor_of("room", (0, 0, 300, 300), (310, 0, 600, 300))
    lines = FloorGeometry(floor).centre_lines
    assert len(floor.walls) == 7
    assert all((wall.origin == "inferred") == (lines[wall.id].centroid.x > 400) for wall in floor.walls)


def test_a_room_that_inferred_walls_enclose_is_inferred():
    across = [(left, top, left + 300, top + 10) for left in (0, 300) for top in (0, 290)]
    floor = floor_of("wall", *across, *((left, 0, left + 10, 300) for left in (0, 295, 590)))
    assert [room.origin for room in sorted(floor.rooms, key=lambda room: room.anchor)] == ["user", "inferred"]
