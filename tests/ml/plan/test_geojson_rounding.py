import random

from shapely.geometry import shape

from ml.plan.document import Plan
from ml.plan.geojson import to_geojson
from ml.plan.graph import WallLine
from tests.plans import floor_of


def test_walls_that_meet_almost_straight_or_square_are_valid_polygons_after_rounding():
    dice = random.Random(1)
    lines = []
    for top in range(0, 60_000, 300):
        joint, tilt = (dice.uniform(100, 101), top + dice.random()), dice.choice([0.001, 0.01, 0.1])
        for x, y in ((-100, 0), (100, 0), (0, 100))[: dice.choice([2, 3])]:
            end = (joint[0] + x + dice.gauss(0, tilt), joint[1] + y + dice.gauss(0, tilt))
            lines.append(WallLine(joint, end, dice.choice([7.3, 14.2])))
    walls = [shape(feature["geometry"]) for feature in to_geojson(Plan(floors=[floor_of(lines)]))["features"]]
    assert [wall.wkt for wall in walls if not wall.is_valid] == []
    assert {wall.geom_type for wall in walls} == {"Polygon"} and min(wall.area for wall in walls) > 700
