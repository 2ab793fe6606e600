import pytest
from shapely import LineString, Point, box
from shapely.geometry import mapping

from ml.evaluation.drawings import Drawing
from ml.evaluation.paper import average_precision
from ml.evaluation.scoring import Scores


def drawing(*parts, **members):
    features = [{"geometry": mapping(shape), "properties": {"kind": kind, "type": use}} for kind, use, shape in parts]
    return Drawing({"features": features, **members})


BEDROOM, KITCHEN = ("room", "bedroom", box(0, 0, 100, 100)), ("room", "kitchen", box(110, 0, 210, 100))
WALL, DOOR = ("wall", None, box(100, 0, 110, 100)), ("door", "standard", LineString([(105, 20), (105, 50)]))
BED = ("symbol", "bed", box(10, 10, 50, 60))
TRUTH = drawing(BEDROOM, KITCHEN, WALL, DOOR, BED, metres_per_pixel=0.03, scale_source="room_sizes")


def figures(result, truth=TRUTH):
    scores = Scores()
    scores.add("plan", result, truth)
    return scores.table()["all"]


def test_the_truth_scores_full_marks_and_nothing_scores_none():
    assert set(figures(TRUTH).values()) == {100}
    empty = figures(drawing())
    assert [empty[name] for name in ("rooms", "walls", "openings", "symbols", "scale10", "room AP50")] == [0] * 6


def test_each_kind_of_error_costs_its_own_figure():
    short, misnamed = ("room", "bedroom", box(0, 0, 100, 70)), ("room", "bathroom", KITCHEN[2])
    sofa = ("symbol", "sofa", BED[2])
    found = figures(drawing(short, misnamed, WALL, sofa, metres_per_pixel=0.0312, scale_source="estimated"))
    wanted = {"rooms": 100, "tight": 50, "typed": 50, "walls": 100, "openings": 0, "symbols": 0, "scale2": 0}
    assert found == found | wanted | {"scale5": 100, "room AP50": 100}
    assert "trusted" not in found


def test_an_invented_room_spoils_a_flawless_plan():
    found = figures(drawing(BEDROOM, KITCHEN, WALL, ("room", "closet", box(300, 0, 350, 50))))
    assert (found["rooms"], found["flawless"]) == (80, 0)


def test_two_spaces_in_one_room_are_both_missed():
    truth = drawing(("space", "bedroom", Point(50, 50)), ("space", "kitchen", Point(150, 50)), covers=["spaces"])
    assert figures(drawing(BEDROOM, KITCHEN), truth) == {"spaces": 100, "named": 100}
    assert figures(drawing(("room", "bedroom", box(0, 0, 210, 100))), truth)["spaces"] == 0


def test_average_precision_follows_the_order_of_confidence():
    assert average_precision([(0.9, True), (0.2, False)], wanted=2) == pytest.approx(0.5)
    assert average_precision([(0.2, True), (0.9, False)], wanted=2) == pytest.approx(0.25)
