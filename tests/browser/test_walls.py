import re

import pytest
from playwright.sync_api import expect

from ml.plan.geometry import FloorGeometry
from tests.browser.editor import flat

FLAT = [(5, 5, 295, 395), (305, 5, 795, 395)]


def test_a_plan_is_drawn_from_nothing_with_rooms_chains_and_typed_lengths(edit):
    editor = edit()
    editor.drag((-400, -300), (0, 0))
    expect(editor.rooms).to_have_text(["Room11.2 m²"])  # 3.88 by 2.88 m: the walls are no part of it

    editor.press("w")
    editor.click((2, -298))
    editor.page.mouse.move(*editor.on_screen((150, -296))[0])
    editor.page.keyboard.type("3,25")
    editor.press("Enter")
    editor.click((328, 3), (3, -2))
    editor.drag((-200, -400), (-203, 100))
    assert editor.outlines() == [(-394, -294, -206, -6), (-194, -294, -6, -6), (6, -294, 319, -6)]


def test_dragging_a_wall_or_a_corner_keeps_rooms_square_and_is_one_step(editor):
    editor.drag((300, 100), (402, 130))
    editor.drag((800, 400), (701, 351))
    assert editor.outlines() == [(5, 5, 395, 345), (405, 5, 695, 345)]
    expect(editor.rooms).to_have_text(["Study13.3 m²", "Lounge9.9 m²"])

    editor.drag((0, 100), (100, 100), lift=False)
    editor.press("Escape")
    editor.page.mouse.up()
    editor.press("Control+z")
    editor.press("Control+z")
    assert editor.floor() == flat()
    editor.press("Control+Shift+z")
    assert editor.outlines()[0] == (5, 5, 395, 395)


def test_alt_suspends_snapping_and_frees_a_corner(editor):
    editor.page.keyboard.down("Alt")
    editor.drag((800, 400), (763, 372))
    places = [(node.x, node.y) for node in editor.floor().nodes]
    assert places[2:4] == [(800, 0), pytest.approx((763, 372), abs=1)]


@pytest.mark.parametrize(("typed", "right"), [("3.2", 325), ("8'2\"", 254)])
def test_typing_a_length_keeps_the_room_closed(editor, typed, right):
    editor.click((100, 300))
    editor.button("Top side: 2.90 m").click()
    editor.page.keyboard.type("wide\n")
    expect(editor.page.get_by_text("Type a length")).to_be_visible()
    editor.fill("New length", typed)
    assert editor.outlines() == [(5, 5, right, 395), (right + 10, 5, 795, 395)]


def test_units_are_the_users_own(editor):
    editor.page.get_by_text("ft", exact=True).click()
    try:
        expect(editor.rooms.first).to_have_text("Lounge206 sq ft")
        editor.page.reload()
        editor.click((100, 300))
        editor.button("Top side: 9' 6\"").click()
        editor.fill("New length", "10")
        assert editor.outlines()[0] == (5, 5, 310, 395)
    finally:
        editor.page.get_by_text("m", exact=True).click()
        expect(editor.rooms.first).to_contain_text("m²")


def test_a_wall_is_split_joined_curved_thickened_retyped_and_deleted(editor):
    door = FloorGeometry(flat()).jambs(flat().openings[0])
    editor.double_click((600, 0))
    editor.drag((700, 0), (700, -50))
    assert editor.outlines()[1] == (305, -45, 795, 395)
    editor.press("Control+z")
    editor.click((600, 0), button="right")
    editor.page.get_by_role("menuitem", name="Join walls").click()
    joined = editor.floor()
    assert len(joined.walls) == 7
    assert FloorGeometry(joined).jambs(joined.openings[0]).hausdorff_distance(door) < 0.01

    editor.click((800, 100))
    editor.button("Curve").click()
    editor.press("0")
    editor.drag((860, 200), (830, 200))
    editor.fill("Thickness", "30")
    editor.button("Load-bearing").click()
    (wall,) = (wall for wall in editor.floor().walls if wall.bulge)
    assert (wall.bulge, wall.thickness, wall.kind) == (pytest.approx(0.15, abs=0.01), 30, "load_bearing")

    editor.click((300, 100))
    editor.press("Delete")
    expect(editor.rooms).to_have_text([re.compile("^Lounge")])


def test_a_room_is_renamed_retyped_split_and_merged(editor):
    name = "<b>Den</b> & 書斎"
    editor.double_click((100, 300))
    expect(editor.page.get_by_label("Name")).to_be_focused()
    editor.page.keyboard.type(name)
    editor.inspector.get_by_role("button", name="Garage").click()
    expect(editor.page.get_by_role("region", name="Areas")).to_contain_text("19.1 m²")
    editor.drag((150, 200), (100, 100))
    room = editor.floor().rooms[0]
    assert (room.name, room.type, room.anchor) == (name, "garage", pytest.approx((100, 100), abs=2))

    editor.tool("Divider")
    editor.drag((700, 0), (700, 400))
    expect(editor.rooms).to_have_text(["Lounge15.4 m²", f"{name}11.3 m²", "Room3.7 m²"])
    editor.press("Escape")
    editor.rooms.first.click()
    editor.choose("Merge with", "Room")
    assert editor.outlines() == FLAT


def test_a_deleted_room_is_an_empty_space_until_it_is_given_a_type(editor):
    editor.click((100, 300))
    editor.press("Delete")
    editor.drag((300, 100), (400, 100))
    assert editor.outlines() == [(405, 5, 795, 395)]
    editor.click((100, 300))
    editor.inspector.get_by_role("button", name="Balcony").click()
    assert [room.type for room in editor.floor().rooms] == ["living_room", "balcony"]


def test_a_hall_with_many_junctions_is_found_as_it_is_drawn(edit):
    editor = edit()
    editor.drag((-550, -200), (550, 200))
    editor.press("w")
    editor.drag((-550, 100), (550, 100))
    for x in range(-450, 451, 100):
        editor.drag((x, -200), (x, 100))
    expect(editor.rooms).to_have_count(12)
    assert (-544, 106, 544, 194) in editor.outlines()
