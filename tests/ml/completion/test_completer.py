from itertools import pairwise

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.cluster.hierarchy import DisjointSet
from shapely import affinity

from ml.completion.boxes import areas
from ml.completion.completer import Completer
from ml.completion.hints import Hints
from ml.completion.homes import read_home
from ml.completion.results import CompletionError
from ml.completion.upright import upright
from ml.plan.areas import totals
from ml.plan.document import Floor, Opening, Plan, RejectedRoom, Room
from ml.plan.geojson import from_geojson, to_geojson
from ml.plan.geometry import FloorGeometry
from ml.plan.graph import WallLine
from ml.plan.transform import transformed
from ml.synthesis.dice import Dice
from ml.synthesis.layouts.liveable import liveable_home
from tests.partials import generated_partial, is_same_shape, outlines, partial_geojson
from tests.plans import box_floor, floor_of, similarities, similarity


@pytest.fixture(scope="module")
def completer():
    return Completer.load()


@pytest.fixture(scope="module")
def partial():
    return from_geojson(partial_geojson()).floors[0]


def new_rooms(alternative):
    return [shape for shape in FloorGeometry(alternative.floor).rooms if shape.room.id in alternative.new_rooms]


def assert_is_a_home(given_floor, alternative):
    floor = Floor.model_validate(alternative.floor.model_dump())
    geometry, before = FloorGeometry(floor), outlines(given_floor)
    after, metre = outlines(floor), 1 / floor.scale.metres_per_unit
    assert len(geometry.rooms) == len(floor.rooms) == len(before) + len(alternative.new_rooms)
    assert all(is_same_shape(before[room], after[room]) for room in before)
    assert floor.nodes[: len(given_floor.nodes)] == given_floor.nodes
    assert floor.scale == given_floor.scale
    for shape in new_rooms(alternative):
        assert shape.room.origin == "inferred"
        assert 0 <= shape.room.confidence < 1
        assert not shape.outline.buffer(-0.08 * metre).is_empty
    linked = DisjointSet(after)
    doors = [opening for opening in floor.openings if opening.kind == "door"]
    dividers = [geometry.centre_lines[wall.id] for wall in floor.walls if wall.kind == "divider"]
    for passage in [*map(geometry.span, doors), *dividers]:
        middle = passage.interpolate(0.5, normalized=True)
        for pair in pairwise(shape.room.id for shape in geometry.rooms if shape.face.dwithin(middle, 0.02 * metre)):
            linked.merge(*pair)
    for door in doors:
        assert door.origin != "inferred" or door.offset + door.width / 2 < geometry.centre_lines[door.wall].length
    assert linked.n_subsets == 1


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(0, 10_000), similarities)
def test_any_partial_home_completes_to_whole_ones(completer, seed, matrix):
    floor = transformed(generated_partial(seed), matrix)
    for alternative in completer.complete(floor, count=3).alternatives:
        assert_is_a_home(floor, alternative)


def test_each_door_gets_the_room_that_it_suggests(completer, partial):
    (best,) = completer.complete(partial).alternatives

    def type_at(x, y):
        return next(shape.room.type for shape in new_rooms(best) if shapely.contains_xy(shape.outline, x, y))

    assert type_at(80, 295) == "closet"
    assert type_at(170, 730) == "balcony"
    assert type_at(130, 70) in ("bathroom", "washroom", "toilet")
    assert not any(shape.face.dwithin(shapely.points([(380, 490), (260, -30)]), 15).any() for shape in new_rooms(best))
    assert totals(FloorGeometry(best.floor)).net == pytest.approx(totals(FloorGeometry(partial)).net, rel=1e-3)


@pytest.mark.parametrize("matrix", [similarity(90), similarity(33, 2.5, shift=700), similarity(180, mirror=-1)])
def test_a_turned_plan_completes_like_an_upright_one(completer, partial, matrix):
    (level,), (turned,) = (completer.complete(floor).alternatives for floor in (partial, transformed(partial, matrix)))
    expected = [(shape.room.type, affinity.affine_transform(shape.outline, matrix)) for shape in new_rooms(level)]
    assert len(new_rooms(turned)) == len(expected)
    for shape in new_rooms(turned):
        assert any(name == shape.room.type and is_same_shape(shape.outline, other, 0.97) for name, other in expected)


@pytest.mark.parametrize("seed", range(3))
def test_the_networks_guess_the_same_for_a_turned_home(completer, seed):
    def guessed(floor):
        home = read_home(FloorGeometry(upright(floor)[0]))
        rooms, _ = completer.guesser(home, Hints(), np.ones(len(home.room_boxes), bool), None)
        return areas(rooms.boxes) @ rooms.chances

    floor = generated_partial(seed)
    assert guessed(transformed(floor, similarity(90))) == pytest.approx(guessed(floor), abs=0.01)


def test_alternatives_differ_and_survive_export(completer, partial):
    alternatives = completer.complete(partial, count=3).alternatives
    summaries = {frozenset((s.room.type, round(s.outline.area, -3)) for s in new_rooms(one)) for one in alternatives}
    assert len(summaries) == len(alternatives) > 1
    (read,) = from_geojson(to_geojson(Plan(floors=[alternatives[0].floor]))).floors
    assert [room.id for room in read.rooms if room.origin == "inferred"] == alternatives[0].new_rooms


@pytest.mark.parametrize("seed", range(4))
def test_a_whole_home_is_left_alone(completer, seed):
    assert completer.complete(liveable_home(Dice(seed)).floor).alternatives == []


def test_a_rejected_room_is_not_proposed_again(completer, partial):
    (first,) = completer.complete(partial).alternatives
    balcony = next(shape.outline for shape in new_rooms(first) if shape.room.type == "balcony")
    hints = Hints(rejected=[RejectedRoom(type="balcony", outline=balcony.exterior.coords)])
    again = completer.complete(partial, hints, 3).alternatives
    assert again
    for shape in (shape for one in again for shape in new_rooms(one) if shape.room.type == "balcony"):
        assert not is_same_shape(shape.outline, balcony, 0.5)


@pytest.mark.parametrize("bedrooms", [1, 2, 3])
def test_the_number_of_bedrooms_is_kept_to(completer, partial, bedrooms):
    best = completer.complete(partial, Hints(bedrooms=bedrooms, bathrooms=1), 3).alternatives[0]
    types = [room.type for room in best.floor.rooms]
    assert (types.count("bedroom"), types.count("bathroom"), best.unmet_hints) == (bedrooms, 1, [])
    assert_is_a_home(partial, best)


def test_a_hint_that_cannot_be_met_is_named(completer, partial):
    best = completer.complete(partial, Hints(bedrooms=0)).alternatives[0]
    assert best.unmet_hints == ["It has 1 bedroom, not 0."]


@pytest.mark.parametrize("square_metres", [24, 40])
def test_the_total_area_is_approached(completer, partial, square_metres):
    best = completer.complete(partial, Hints(square_metres=square_metres), 3).alternatives[0]
    indoors = [s.outline.area for s in FloorGeometry(best.floor).rooms if s.room.type != "balcony"]
    assert sum(indoors) / 1e4 == pytest.approx(square_metres, rel=0.1)


def test_a_boundary_is_filled_and_not_crossed(completer, partial):
    boundary = shapely.box(-150, -5, 355, 695)
    best = completer.complete(partial, Hints(boundary=boundary.exterior.coords[:-1])).alternatives[0]
    faces = [shape.face for shape in FloorGeometry(best.floor).rooms if shape.room.type != "balcony"]
    assert is_same_shape(shapely.union_all(faces), boundary, 0.97)
    assert_is_a_home(partial, best)


def test_rooms_join_on_to_a_curved_wall(completer):
    lines = [WallLine((0, 0), (400, 0), 10, bulge=0.25), WallLine((400, 0), (400, 400), 10)]
    lines += [WallLine((400, 400), (0, 400), 10), WallLine((0, 400), (0, 0), 10)]
    door = Opening(id="d1", wall="w1", kind="door", offset=210, width=80, door_type="closet")
    floor = floor_of(lines, openings=[door], rooms=[Room(id="r1", anchor=(200, 200), type="bedroom")])
    assert_is_a_home(floor, completer.complete(floor).alternatives[0])


def test_a_room_drawn_without_doors_still_gets_neighbours(completer):
    floor = box_floor(400, 500, rooms=[Room(id="r1", anchor=(200, 200), type="living_room")])
    assert_is_a_home(floor, completer.complete(floor).alternatives[0])


@pytest.mark.parametrize(
    ("floor", "hints", "cause"),
    [
        (box_floor(rooms=[]), Hints(), "at least one closed room"),
        (box_floor(metres_per_unit=1), Hints(), "Check its scale"),
        (box_floor(), Hints(boundary=[(0, 0), (1, 1), (2, 2)]), "enclose an area"),
    ],
)
def test_what_cannot_be_completed_is_refused(completer, floor, hints, cause):
    with pytest.raises(CompletionError, match=cause):
        completer.complete(floor, hints)


@pytest.mark.parametrize("seed", range(6))
def test_every_alternative_has_a_bedroom_and_a_bathroom(completer, seed):
    floor = generated_partial(seed)
    floor.rooms = [
        room.model_copy(update={"type": "study"}) if room.type in ("stairs", "other") else room for room in floor.rooms
    ]
    alternatives = completer.complete(floor, count=2).alternatives
    assert alternatives
    for alternative in alternatives:
        assert {"bedroom", "bathroom"} <= {room.type for room in alternative.floor.rooms}


def test_no_alternative_has_a_bathroom_the_size_of_a_living_room(completer):
    for seed in range(6):
        floor = generated_partial(seed)
        for shape in (shape for one in completer.complete(floor, count=3).alternatives for shape in new_rooms(one)):
            square_metres = shape.outline.area * floor.scale.metres_per_unit**2
            assert shape.room.type not in ("bathroom", "toilet", "washroom") or square_metres < 13
